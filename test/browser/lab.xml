<!-- No gravity unless it is set, so every motion follows from a formula. Each colour is used once, to find its body by. -->
<SimulationScenario scenarioName="Lab" scenarioTitle="Lab">
  <SimulationParameters simulationSteps="1000" stepDuration="20" timeUnit="ms" randomSeed="5">
    <Parameter name="period" value="50"/>
  </SimulationParameters>
  <SimulationModel>
    <documentation><shortDescription>&lt;img src=x onerror="console.error('description')"&gt;</shortDescription></documentation>
    <SimulationParameterDeclaration name="period" type="Integer"/>
    <SpaceModel><TwoDimensional_LateralView xMax="20" yMax="14" physics="true" gravity="Global.g" border="bounce"/></SpaceModel>
    <Statistics>
      <Variable name="way" expr="Sim.get(1).x"/>
      <Variable name="luck" expr="Sim.get(3).luck"/>
      <Variable name="masses"><Source><ObjectProperty objectType="Ball" property="m"/></Source></Variable>
    </Statistics>
    <DataTypes><Enumeration name="Mood"><EnumerationLiteral>calm</EnumerationLiteral><EnumerationLiteral>wild</EnumerationLiteral></Enumeration></DataTypes>
    <Globals>
      <GlobalVariable name="g" initialValue="0" minValue="0" maxValue="20"/>
      <GlobalVariable name="start" initialValue="2" minValue="1" maxValue="9"/>
      <GlobalVariable name="talks" dataType="Boolean" initialValue="true"/>
      <GlobalVariable name="word" dataType="String" initialValue="&lt;img src=x onerror=console.error(1)&gt;"/>
      <GlobalVariable name="mood" refDataType="Mood" initialValue="calm"/>
      <GlobalVariable name="failAt" dataType="Integer" initialValue="0"/>
    </Globals>
    <EntityTypes>
      <CausedEventType name="Tick"><ReferenceProperty name="ball" type="Ball"/></CausedEventType>
      <PhysicalObjectType name="Ball" radius="0.5" m="2" restitution="1" friction="0"/>
      <PhysicalAgentType name="Eye" radius="0.5" color="#0000ff" perceptionRadius="4"><Attribute name="luck" type="Float"/></PhysicalAgentType>
    </EntityTypes>
    <EnvironmentRules>
      <EnvironmentRule name="Clock">
        <ON-EACH-SIMULATION-STEP/>
        <DO>
          <Code>
            Sim.get(3).luck += Math.random();
            if (Sim.step % SimParameter.period === 0) Sim.schedule('Tick', { ball: Sim.get(1 + (Sim.step / SimParameter.period) % 2) });
            if (Global.talks &amp;&amp; Sim.step === 10) Sim.log(Global.word);
            if (Sim.step === Global.failAt) Sim.get('nobody').x = 1;
          </Code>
        </DO>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>
  <InitialState>
    <PhysicalObject type="Ball" id="1" name="red" color="#ff0000" x="Global.start" y="10" vx="0.5"/>
    <PhysicalObject type="Ball" id="2" name="&lt;img src=x&gt;" color="#00ff00" x="10" y="4" m="4"/>
    <PhysicalAgent type="Eye" id="3" x="13" y="4"/>
  </InitialState>
  <UserInterface>
    <InitialStateUI>
      <GlobalVariableUI variable="g" sliderStepSize="0.5"><Label><Text>Gravity</Text></Label></GlobalVariableUI>
      <ObjectUI objectType="Ball">
        <PropertyUI property="m"><Label><Text>Mass</Text></Label></PropertyUI>
        <PropertyUI property="y" readonly="true"><Label><Text>&lt;img src=x&gt;</Text></Label></PropertyUI>
      </ObjectUI>
    </InitialStateUI>
    <StatisticsUI>
      <StatisticsVariableUI variable="way">
        <Label><Text>Way</Text></Label>
        <Format decimalPlaces="2"><Length>m</Length></Format>
      </StatisticsVariableUI>
      <StatisticsVariableUI variable="luck"><Label><Text>&lt;img src=x&gt;</Text></Label></StatisticsVariableUI>
      <StatisticsVariableUI variable="masses" showChart="false"/>
      <FrequencyDistributionChart objectPropertyStatisticsVariable="masses" minValue="0" maxValue="6" intervalSize="2"/>
    </StatisticsUI>
  </UserInterface>
</SimulationScenario>
