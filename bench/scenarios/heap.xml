<!-- Discs that come to rest in a box. -->
<SimulationScenario>
  <SimulationParameters simulationSteps="1000" stepDuration="1/60" timeUnit="s"/>
  <SimulationModel>
    <SpaceModel><TwoDimensional_LateralView xMax="83.2" yMax="60" physics="true" border="bounce" borderRestitution="0"/></SpaceModel>
    <Globals><GlobalVariable name="count" dataType="Integer" initialValue="3000"/></Globals>
    <EntityTypes><PhysicalObjectType name="Disc" radius="0.5" restitution="0" friction="0.3"/></EntityTypes>
  </SimulationModel>
  <InitialState>
    <PhysicalObjects type="Disc" count="Global.count" y="0.55 + 0.9 * Math.floor(i / 75)"
                     x="0.6 + 1.1 * (i % 75) + 0.55 * (Math.floor(i / 75) % 2) + Random.uniform(-0.04, 0.04)"/>
  </InitialState>
</SimulationScenario>
