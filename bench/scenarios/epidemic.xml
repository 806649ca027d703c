<SimulationScenario scenarioName="Epidemic">
  <SimulationParameters simulationSteps="100"/>
  <SimulationModel>
    <Network name="contacts" of="Person" model="smallWorld" degree="10" rewire="0.1"/>
    <Globals><GlobalVariable name="count" dataType="Integer" initialValue="100000"/></Globals>
    <Statistics>
      <Variable name="outcome" computeOnlyAtEnd="true" expr="Sim.all('Person').filter((p) => p.state > 0).length"/>
    </Statistics>
    <EntityTypes>
      <!-- The state is 0 while susceptible, 1 while ill and 2 once recovered. -->
      <ObjectType name="Person"><Attribute name="state" type="Integer"/></ObjectType>
    </EntityTypes>
    <EnvironmentRules>
      <EnvironmentRule name="InfectAndRecover">
        <ON-EACH-SIMULATION-STEP/>
        <DO>
          <Code><![CDATA[
            const ill = [];
            for (const person of Sim.all('Person')) if (person.state === 1) ill.push(person);
            for (const person of ill) {
              for (const other of Network.contacts.neighbors(person))
                if (other.state === 0 && Random.bernoulli(0.05)) other.state = 1;
              if (Random.bernoulli(0.1)) person.state = 2;
            }
          ]]></Code>
        </DO>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>
  <InitialState>
    <Objects type="Person" count="Global.count"><Slot property="state" expr="i % 1000 === 0 ? 1 : 0"/></Objects>
  </InitialState>
</SimulationScenario>
