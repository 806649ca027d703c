<SimulationScenario>
  <SimulationParameters simulationSteps="1"/>
  <SimulationModel>
    <EntityTypes>
      <ObjectType name="Coin"><Attribute name="fair" type="Boolean"/></ObjectType>
    </EntityTypes>
  </SimulationModel>
  <InitialState><Object type="Coin" id="1"/></InitialState>
</SimulationScenario>
