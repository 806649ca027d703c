<!-- Boxes that start at random angles and spins, and tumble into a heap. -->
<SimulationScenario>
  <SimulationParameters simulationSteps="1000" stepDuration="1/60" timeUnit="s"/>
  <SimulationModel>
    <SpaceModel><TwoDimensional_LateralView xMax="98.5" yMax="70" physics="true" border="bounce" borderRestitution="0"/></SpaceModel>
    <Globals><GlobalVariable name="count" dataType="Integer" initialValue="3000"/></Globals>
    <EntityTypes><PhysicalObjectType name="Box" width="1" height="0.6" restitution="0" friction="0.4"/></EntityTypes>
  </SimulationModel>
  <InitialState>
    <!-- Further apart than their diagonals, so that none overlap. -->
    <PhysicalObjects type="Box" count="Global.count" rotZ="Random.uniform(0, 180)" omegaZ="Random.uniform(-90, 90)"
                     x="0.8 + 1.3 * (i % 75) + 0.65 * (Math.floor(i / 75) % 2)" y="0.7 + 1.2 * Math.floor(i / 75)"/>
  </InitialState>
</SimulationScenario>
