<SimulationScenario scenarioName="Epidemic" scenarioTitle="An epidemic in a small world">
  <SimulationParameters simulationSteps="800" stepDuration="6" timeUnit="h" stepTimeDelay="60"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        An infection passes along the contacts of a town, from the ill (red) to the susceptible (blue). The recovered
        (grey) and the vaccinated (green) block its way. A few far contacts carry it across the whole town.
      </shortDescription>
    </documentation>
    <Table name="people" file="people.csv"/>
    <Network name="contacts" of="Person" model="smallWorld" degree="Global.contacts" rewire="Global.farContacts"/>

    <DataTypes>
      <Enumeration name="Health">
        <EnumerationLiteral>susceptible</EnumerationLiteral>
        <EnumerationLiteral>ill</EnumerationLiteral>
        <EnumerationLiteral>recovered</EnumerationLiteral>
        <EnumerationLiteral>vaccinated</EnumerationLiteral>
      </Enumeration>
    </DataTypes>

    <Globals>
      <GlobalVariable name="contacts" label="Contacts of a person"
                      dataType="Integer" initialValue="6" minValue="2" maxValue="12"/>
      <GlobalVariable name="farContacts" label="Share of far contacts"
                      dataType="Float" initialValue="0.04" minValue="0" maxValue="0.5"/>
      <GlobalVariable name="vaccinatedFromAge" label="Vaccinated from the age of" unit="years"
                      dataType="Integer" initialValue="75" minValue="0" maxValue="100"/>
      <!-- The chance in a step that the infection passes along one contact. -->
      <GlobalVariable name="transmission" label="Chance of transmission"
                      dataType="Float" initialValue="0.04" minValue="0" maxValue="0.2"/>
      <GlobalVariable name="daysIll" label="Length of the illness" unit="days"
                      dataType="Float" initialValue="7" minValue="1" maxValue="21"/>
      <GlobalFunction name="count">
        <Parameter name="health" type="Health"/>
        <Body>return Sim.all('Person').filter((person) => person.health === health).length;</Body>
      </GlobalFunction>
    </Globals>

    <Statistics>
      <Variable name="susceptible" label="Susceptible" dataType="Integer" expr="Global.count(Health.susceptible)"/>
      <Variable name="ill" label="Ill" dataType="Integer" expr="Global.count(Health.ill)"/>
      <Variable name="recovered" label="Recovered" dataType="Integer" expr="Global.count(Health.recovered)"/>
    </Statistics>

    <EntityTypes>
      <ObjectType name="Person">
        <Attribute name="age" type="Integer"/>
        <EnumerationProperty name="health" type="Health" initialValue="susceptible"/>
        <Attribute name="color" type="String" initialValue="#5b9be6"/>
        <Function name="become">
          <Parameter name="health" type="Health"/>
          <Body>
            this.health = health;
            this.color = { ill: '#e5383b', recovered: '#8d97a5', vaccinated: '#2fb380' }[health];
          </Body>
        </Function>
      </ObjectType>
    </EntityTypes>

    <EnvironmentRules>
      <EnvironmentRule name="InfectAndRecover">
        <ON-EACH-SIMULATION-STEP/>
        <DO>
          <Code><![CDATA[
            const ill = Sim.all('Person').filter((person) => person.health === Health.ill);
            for (const person of ill) {
              for (const other of Network.contacts.neighbors(person))
                if (other.health === Health.susceptible && Random.bernoulli(Global.transmission)) other.become(Health.ill);
              if (Random.bernoulli(Sim.dt / (86400 * Global.daysIll))) person.become(Health.recovered);
            }
            if (ill.length === 0) Sim.stop();
          ]]></Code>
        </DO>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>

  <InitialState>
    <!-- A row for each person. Its columns fill the properties of their names. -->
    <Objects type="Person" from="people"/>
    <InitializationRule name="VaccinateAndInfect">
      <Code><![CDATA[
        const people = Random.shuffle(Sim.all('Person'));
        for (const person of people) if (person.age >= Global.vaccinatedFromAge) person.become(Health.vaccinated);
        for (const person of people.filter(({ health }) => health === Health.susceptible).slice(0, 3)) person.become(Health.ill);
      ]]></Code>
    </InitializationRule>
  </InitialState>
</SimulationScenario>
