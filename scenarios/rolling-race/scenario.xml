<SimulationScenario scenarioName="RollingRace" scenarioTitle="Rolling race">
  <SimulationParameters simulationSteps="360" stepDuration="1/60" timeUnit="s"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        A puck without friction, a sphere, a disc and a hoop start down equal slopes. The more of its energy a body
        puts into turning, the later it arrives, whatever its mass or size. With little grip all of them slip.
      </shortDescription>
    </documentation>
    <SpaceModel>
      <TwoDimensional_LateralView xMax="20" yMax="15" physics="true" border="open"/>
    </SpaceModel>

    <Globals>
      <GlobalVariable name="slope" label="Slope" unit="°"
                      dataType="Float" initialValue="12" minValue="9" maxValue="20"/>
      <GlobalVariable name="grip" label="Grip" dataType="Float" initialValue="0.6" minValue="0" maxValue="1"/>
    </Globals>

    <!-- The speeds grow at 1, 5/7, 2/3 and 1/2 of g sin(slope). -->
    <Statistics>
      <Variable name="puck" label="Speed of the puck" unit="m/s" expr="Sim.get('puck').speed"/>
      <Variable name="sphere" label="Speed of the sphere" unit="m/s" expr="Sim.get('sphere').speed"/>
      <Variable name="disc" label="Speed of the disc" unit="m/s" expr="Sim.get('disc').speed"/>
      <Variable name="hoop" label="Speed of the hoop" unit="m/s" expr="Sim.get('hoop').speed"/>
    </Statistics>

    <EntityTypes>
      <CausedEventType name="Finish"><Attribute name="racer" type="String"/></CausedEventType>
      <PhysicalObjectType name="Track" shape2D="segment" points="-0.8,0 17.8,0" rotZ="-Global.slope"/>
      <PhysicalObjectType name="Buffer" shape2D="segment" points="17.8,0 17.8,1" rotZ="-Global.slope" friction="0"/>
      <PhysicalObjectType name="FinishLine" shape2D="segment" points="16.5,0 16.5,1.4" rotZ="-Global.slope"
                          sensor="true" color="#dc4f8f"/>
      <PhysicalObjectType name="Racer" radius="0.5" m="1" restitution="0" friction="Global.grip"
                          x="1.5 + 0.5 * Math.sin((Global.slope * Math.PI) / 180)">
        <Attribute name="finishTime" type="Float"/>
      </PhysicalObjectType>
    </EntityTypes>

    <EnvironmentRules>
      <!-- The event comes at the end of a step, when the racer is already a little past the line. -->
      <EnvironmentRule name="StopTheClock">
        <WHEN eventType="CollisionStartEvent" eventVariable="crossing" typeA="Racer" typeB="FinishLine"/>
        <IF>crossing.a.finishTime === 0</IF>
        <THEN>
          <Code>
            const { a: racer, b: line } = crossing;
            const slope = (-line.rotZ * Math.PI) / 180;
            const front = (racer.x - line.x) * Math.cos(slope) - (racer.y - line.y) * Math.sin(slope) + racer.radius;
            racer.finishTime = Sim.time - (front - 16.5) / racer.speed;
            racer.label = `${racer.name}: ${racer.finishTime.toFixed(2)} s`;
            Sim.schedule('Finish', { racer: racer.name });
          </Code>
        </THEN>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>

  <InitialState>
    <PhysicalObjects type="Track" count="4" x="1.5" y="13 - 2.1 * i"/>
    <PhysicalObjects type="Buffer" count="4" x="1.5" y="13 - 2.1 * i"/>
    <PhysicalObjects type="FinishLine" count="4" x="1.5" y="13 - 2.1 * i"/>
    <PhysicalObject type="Racer" name="puck" y="13" color="#17a2bd" friction="0"/>
    <PhysicalObject type="Racer" name="sphere" y="10.9" color="#ec6a3a" inertia="sphere"/>
    <PhysicalObject type="Racer" name="disc" y="8.8" color="#1fa37a" inertia="disc"/>
    <PhysicalObject type="Racer" name="hoop" y="6.7" color="#9160dc" inertia="hoop"/>
    <InitializationRule name="SetOnTrack">
      <FOR-ObjectVariable variable="racer" objectType="Racer"/>
      <Code>
        racer.y += racer.radius * Math.cos((Global.slope * Math.PI) / 180);
        racer.label = racer.name;
      </Code>
    </InitializationRule>
  </InitialState>
</SimulationScenario>
