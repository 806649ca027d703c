<SimulationScenario scenarioName="WallFollower" scenarioTitle="A robot in a maze">
  <SimulationParameters simulationSteps="6000" stepDuration="20" timeUnit="ms"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        The robot has no map. It keeps the nearest wall on its right, which leads through any maze whose walls all hang
        together. It steers by its wheels alone, and turns at (right - left) / track. How much noise can it bear?
      </shortDescription>
    </documentation>
    <SpaceModel>
      <TwoDimensional xMax="9" yMax="6" physics="true"/>
    </SpaceModel>

    <Globals>
      <GlobalVariable name="speed" label="Speed" unit="m/s"
                      dataType="Float" initialValue="0.8" minValue="0.2" maxValue="1.5"/>
      <GlobalVariable name="noise" label="Noise of the lidar" unit="m"
                      dataType="Float" initialValue="0.01" minValue="0" maxValue="0.3"/>
    </Globals>

    <Statistics>
      <Variable name="wallDistance" label="Distance to the wall" unit="m" expr="Math.min(...Sim.get('robot').lidar)"/>
      <Variable name="turnRate" label="Rate of turning" unit="°/s" expr="Sim.get('robot').omegaZ"/>
      <Variable name="turnRateByFormula" label="Rate of turning by the formula" unit="°/s"
                expr="Sim.get('robot').expectedTurn"/>
    </Statistics>

    <EntityTypes>
      <PhysicalObjectType name="Wall" physicsType="INFINITE_MASS"/>
      <PhysicalObjectType name="Goal" physicsType="INFINITE_MASS" radius="0.4" sensor="true" color="#1fa37a" label="Goal"/>
      <PhysicalAgentType name="Robot" radius="0.2" m="5" restitution="0" autoPerception="false" color="#2f7de1">
        <Attribute name="left" type="Float"/>
        <Attribute name="right" type="Float"/>
        <Attribute name="expectedTurn" type="Float"/>
        <RangeSensor name="lidar" rays="19" angle="-45" spread="180" range="2" noise="Global.noise"/>
        <Drive track="0.3" maxForce="40"/>
        <ReactionRule name="Follow" agentVariable="me">
          <ON-EACH-SIMULATION-STEP/>
          <DO>
            <Code><![CDATA[
              me.expectedTurn = ((me.right - me.left) / 0.3) * (180 / Math.PI);
              // The rays lie 10° apart, from 135° to the right. The nearest point should be 90° to the right, at 0.5 m.
              const nearest = Math.min(...me.lidar);
              const bearing = -135 + 10 * me.lidar.indexOf(nearest);
              const error = bearing + 90 + Math.max(-45, Math.min(45, 150 * (0.5 - nearest)));
              const turn = Global.speed * Math.max(-1, Math.min(1, error / 80));
              me.left = Global.speed - Math.abs(turn) - turn;
              me.right = Global.speed - Math.abs(turn) + turn;
              me.drive(me.left, me.right);
            ]]></Code>
          </DO>
        </ReactionRule>
      </PhysicalAgentType>
    </EntityTypes>

    <EnvironmentRules>
      <EnvironmentRule name="Arrive">
        <WHEN eventType="CollisionStartEvent" typeA="Robot" typeB="Goal"/>
        <DO><Code>Sim.stop()</Code></DO>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>

  <InitialState>
    <PhysicalObject type="Wall" x="1.5" y="2.25" width="0.12" height="4.62"/>
    <PhysicalObject type="Wall" x="3" y="3.75" width="0.12" height="4.62"/>
    <PhysicalObject type="Wall" x="3.75" y="1.5" width="1.62" height="0.12"/>
    <PhysicalObject type="Wall" x="5.25" y="3" width="1.62" height="0.12"/>
    <PhysicalObject type="Wall" x="4.5" y="3.75" width="0.12" height="1.62"/>
    <PhysicalObject type="Wall" x="6" y="2.25" width="0.12" height="4.62"/>
    <PhysicalObject type="Wall" x="7.5" y="3.75" width="0.12" height="4.62"/>
    <PhysicalObject type="Goal" x="8.25" y="5.3"/>
    <PhysicalAgent type="Robot" name="robot" x="0.9" y="0.7" rotZ="90"/>
  </InitialState>
</SimulationScenario>
