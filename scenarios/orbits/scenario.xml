<SimulationScenario scenarioName="Orbits" scenarioTitle="Planets and a comet">
  <SimulationParameters simulationSteps="2400" stepDuration="20" timeUnit="ms"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        The comet races past the sun and lingers far out, yet it sweeps equal areas in equal times. Make the giant
        heavier, and it throws the others off their ellipses. At √2 times the speed for a circle, the comet escapes.
      </shortDescription>
    </documentation>
    <SpaceModel>
      <TwoDimensional xMax="36" yMax="26" autoKinematics="true" border="open"/>
      <Forces><Attraction objectType="Body" G="Global.G" minDistance="0.3"/></Forces>
    </SpaceModel>

    <Globals>
      <GlobalVariable name="G" label="Constant of gravitation" unit="N·m²/kg²"
                      dataType="Float" initialValue="1" minValue="0.5" maxValue="2"/>
      <GlobalVariable name="giantMass" label="Mass of the giant" unit="kg"
                      dataType="Float" initialValue="0.05" minValue="0.01" maxValue="30"/>
      <!-- As a share of the speed that would keep it on a circle. -->
      <GlobalVariable name="cometSpeed" label="Comet's speed, over a circle's"
                      dataType="Float" initialValue="0.45" minValue="0.3" maxValue="1.5"/>
    </Globals>

    <Statistics>
      <Variable name="cometDistance" label="Comet's distance" unit="m"
                expr="Space.distance(Sim.get('comet'), Sim.get('sun'))"/>
      <Variable name="cometVelocity" label="Comet's speed" unit="m/s" expr="Sim.get('comet').speed"/>
      <Variable name="cometAreaPerSecond" label="Area that the comet sweeps" unit="m²/s"
                expr="((Sim.get('comet').x - 18) * Sim.get('comet').vy - (Sim.get('comet').y - 13) * Sim.get('comet').vx) / 2"/>
    </Statistics>

    <EntityTypes>
      <PhysicalObjectType name="Body" m="0.001"/>
      <PhysicalObjectType name="Sun" superType="Body" physicsType="INFINITE_MASS" m="300" radius="0.9" color="#f2b630"/>
      <PhysicalObjectType name="Planet" superType="Body" y="13"/>
      <PhysicalObjectType name="Mark" physicsType="INFINITE_MASS" radius="0.05" z="-1">
        <Attribute name="born" type="Integer" initialValue="Sim.step"/>
      </PhysicalObjectType>
    </EntityTypes>

    <EnvironmentRules>
      <!-- Marks at equal times lie far apart where a body is fast. -->
      <EnvironmentRule name="Trace">
        <ON-EACH-SIMULATION-STEP/>
        <IF>Sim.step % 4 === 0</IF>
        <THEN>
          <Code>
            for (const { x, y, color } of Sim.all('Planet')) Sim.create('Mark', { x, y, color });
            for (const mark of Sim.all('Mark')) if (Sim.step - mark.born > 480) Sim.destroy(mark);
          </Code>
        </THEN>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>

  <!-- On a circle of radius r the speed is the root of G M / r. -->
  <InitialState>
    <PhysicalObject type="Sun" name="sun" x="18" y="13"/>
    <PhysicalObject type="Planet" x="22" vy="Math.sqrt((Global.G * 300) / 4)" radius="0.25" color="#ec6a3a"/>
    <PhysicalObject type="Planet" x="11" vy="-Math.sqrt((Global.G * 300) / 7)" radius="0.35" color="#2f7de1"/>
    <PhysicalObject type="Planet" x="29.5" vy="Math.sqrt((Global.G * 300) / 11.5)" radius="0.6" color="#9160dc"
                    m="Global.giantMass" label="giant"/>
    <PhysicalObject type="Planet" name="comet" x="2" vy="-Global.cometSpeed * Math.sqrt((Global.G * 300) / 16)"
                    radius="0.18" color="#1fa37a" label="comet"/>
  </InitialState>
</SimulationScenario>
