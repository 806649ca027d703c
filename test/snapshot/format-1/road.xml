<SimulationScenario scenarioName="road">
  <SimulationParameters simulationSteps="12" randomSeed="5"/>
  <SimulationModel>
    <SpaceModel><OneDimensional xMax="100" autoKinematics="true" autoCollisionDetection="true"/></SpaceModel>
    <EntityTypes><PhysicalObjectType name="Car" width="4"/></EntityTypes>
    <EnvironmentRules>
      <EnvironmentRule name="Start"><WHEN eventType="CollisionStartEvent"/><DO><Code>Sim.log('start', Sim.step)</Code></DO></EnvironmentRule>
      <EnvironmentRule name="End"><WHEN eventType="CollisionEndEvent"/><DO><Code>Sim.log('end', Sim.step)</Code></DO></EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>
  <InitialState>
    <PhysicalObject type="Car" id="1" x="10" y="1" vx="2"/>
    <PhysicalObject type="Car" id="2" x="21" y="1"/>
  </InitialState>
</SimulationScenario>
