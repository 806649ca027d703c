<SimulationScenario>
  <SimulationParameters simulationSteps="1"/>
  <SimulationModel>
    <Globals>
      <GlobalVariable name="p" dataType="Float"/>
      <GlobalVariable name="q" dataType="Integer"/>
      <GlobalVariable name="word" dataType="String"/>
    </Globals>
    <Statistics>
      <Variable name="draw" expr="Global.p + Global.q + Sim.get(1).size * Math.random()"/>
      <Variable name="odds" expr="Global.word === 'a' ? 1 / 0 : 0.5"/>
    </Statistics>
    <EntityTypes>
      <ObjectType name="Die"><Attribute name="size" type="Float"/></ObjectType>
    </EntityTypes>
    <EnvironmentRules>
      <EnvironmentRule name="Fail">
        <ON-EACH-SIMULATION-STEP/>
        <DO><Code>if (Global.q === 40) throw new Error('Too many')</Code></DO>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>
  <InitialState><Object type="Die" id="1"/></InitialState>
</SimulationScenario>
