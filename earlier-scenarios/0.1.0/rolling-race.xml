<SimulationScenario scenarioName="RollingRace" scenarioTitle="Rolling race">
  <SimulationParameters simulationSteps="1200" stepDuration="5" timeUnit="ms"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        A puck without friction, a sphere, a disc and a hoop start down equal slopes. The more of its energy a body
        puts into turning, the later it arrives, whatever its mass or size. With little grip all of them slip.
      </shortDescription>
    </documentation>
    <SpaceModel>
      <TwoDimensional_LateralView xMax="20" yMax="14" physics="true" border="open"/>
    </SpaceModel>

    <Globals>
      <GlobalVariable name="slope" dataType="Float" initialValue="12" minValue="9" maxValue="20"/>
      <GlobalVariable name="grip" dataType="Float" initialValue="0.6" minValue="0" maxValue="1"/>
    </Globals>

    <!-- Speeds in m/s. They grow at 1, 5/7, 2/3 and 1/2 of g sin(slope). -->
    <Statistics>
      <Variable name="puck" expr="Sim.get('puck').speed"/>
      <Variable name="sphere" expr="Sim.get('sphere').speed"/>
      <Variable name="disc" expr="Sim.get('disc').speed"/>
      <Variable name="hoop" expr="Sim.get('hoop').speed"/>
    </Statistics>

    <EntityTypes>
      <CausedEventType name="Finish"><Attribute name="racer" type="String"/></CausedEventType>
      <PhysicalObjectType name="Track" shape2D="segment" points="-0.8,0 17.8,0" rotZ="-Global.slope"/>
      <PhysicalObjectType name="Buffer" shape2D="segment" points="17.8,0 17.8,1" rotZ="-Global.slope"/>
      <PhysicalObjectType name="FinishLine" shape2D="segment" points="16.5,0 16.5,1.4" rotZ="-Global.slope"
                          sensor="true" color="#dc4f8f"/>
      <PhysicalObjectType name="Racer" radius="0.5" m="1" restitution="0" friction="Global.grip"
                          x="1.5 + 0.5 * Math.sin((Global.slope * Math.PI) / 180)">
        <Attribute name="finishTime" type="Float"/>
      </PhysicalObjectType>
    </EntityTypes>

    <EnvironmentRules>
      <EnvironmentRule name="StopTheClock">
        <WHEN eventType="CollisionStartEvent" eventVariable="crossing" typeA="Racer" typeB="FinishLine"/>
        <IF>crossing.a.finishTime === 0</IF>
        <THEN>
          <Code>
            const racer = crossing.a;
            racer.finishTime = Sim.time;
            racer.label = `${racer.name}: ${Sim.time.toFixed(2)} s`;
            Sim.schedule('Finish', { racer: racer.name });
          </Code>
        </THEN>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>

  <InitialState>
    <PhysicalObjects type="Track" count="4" x="1.5" y="12 - 2.1 * i"/>
    <PhysicalObjects type="Buffer" count="4" x="1.5" y="12 - 2.1 * i"/>
    <PhysicalObjects type="FinishLine" count="4" x="1.5" y="12 - 2.1 * i"/>
    <PhysicalObject type="Racer" name="puck" y="12" color="#17a2bd" friction="0"/>
    <PhysicalObject type="Racer" name="sphere" y="9.9" color="#ec6a3a" inertia="sphere"/>
    <PhysicalObject type="Racer" name="disc" y="7.8" color="#1fa37a" inertia="disc"/>
    <PhysicalObject type="Racer" name="hoop" y="5.7" color="#9160dc" inertia="hoop"/>
    <InitializationRule name="SetOnTrack">
      <FOR-ObjectVariable variable="racer" objectType="Racer"/>
      <Code>
        racer.y += racer.radius * Math.cos((Global.slope * Math.PI) / 180);
        racer.label = racer.name;
      </Code>
    </InitializationRule>
  </InitialState>
</SimulationScenario>
