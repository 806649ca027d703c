<SimulationScenario scenarioName="Schelling" scenarioTitle="Schelling's neighbourhoods">
  <SimulationParameters simulationSteps="300"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        Nobody here minds being in the minority. Each moves away only if too few of its neighbours are of its own
        colour, and still the town splits into quarters.
      </shortDescription>
    </documentation>
    <SpaceModel geometry="Toroidal">
      <TwoDimensionalGrid xMax="48" yMax="32" gridCellMaxOccupancy="1"/>
    </SpaceModel>

    <Globals>
      <GlobalVariable name="wantedShare" label="Wanted share of like neighbours"
                      dataType="Float" initialValue="0.4" minValue="0" maxValue="0.8"/>
      <GlobalVariable name="density" label="Share of homes lived in"
                      dataType="Float" initialValue="0.88" minValue="0.1" maxValue="0.98"/>
      <!-- The chance that an unhappy resident moves in a step. It sets only the pace. -->
      <GlobalVariable name="mobility" label="Chance to move"
                      dataType="Float" initialValue="0.15" minValue="0.01" maxValue="1"/>
    </Globals>

    <Statistics>
      <!-- With no id, an ObjectProperty is the mean across all objects of the type. -->
      <Variable name="alikeShare" label="Share of like neighbours">
        <Source><ObjectProperty objectType="Resident" property="alikeShare"/></Source>
      </Variable>
      <Variable name="unhappy" label="Unhappy residents" dataType="Integer"
                expr="Sim.all('Resident').filter((resident) => Global.wantedShare > resident.alikeShare).length"/>
    </Statistics>

    <EntityTypes>
      <PhysicalObjectType name="Resident">
        <Attribute name="alikeShare" type="Float"/>
        <Function name="lookAround">
          <Body>
            const neighbours = Space.near(this, 1);
            const alike = neighbours.filter((other) => other.type === this.type);
            this.alikeShare = neighbours.length === 0 ? 1 : alike.length / neighbours.length;
          </Body>
        </Function>
      </PhysicalObjectType>
      <PhysicalObjectType name="Blue" superType="Resident" color="#3d8bea"/>
      <PhysicalObjectType name="Amber" superType="Resident" color="#f2a630"/>
    </EntityTypes>

    <EnvironmentRules>
      <EnvironmentRule name="StayOrMove">
        <ON-EACH-SIMULATION-STEP/>
        <FOR-ObjectVariable variable="me" objectType="Resident" order="random"/>
        <DO><Code>me.lookAround()</Code></DO>
        <IF><![CDATA[me.alikeShare < Global.wantedShare && Math.random() < Global.mobility]]></IF>
        <THEN>
          <Code>
            const cell = Space.randomEmptyCell();
            me.moveTo(cell.x, cell.y);
          </Code>
        </THEN>
      </EnvironmentRule>
      <EnvironmentRule name="StopWhenAllAreContent">
        <ON-EACH-SIMULATION-STEP/>
        <IF><![CDATA[Sim.step > 1 && SimStatistics.unhappy.value === 0]]></IF>
        <THEN><Code>Sim.stop()</Code></THEN>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>

  <InitialState>
    <PhysicalObjects type="Blue" count="Math.floor((Space.xMax * Space.yMax * Global.density) / 2)" hasRandomPosition="true"/>
    <PhysicalObjects type="Amber" count="Sim.count('Blue')" hasRandomPosition="true"/>
    <InitializationRule name="LookAround">
      <FOR-ObjectVariable variable="me" objectType="Resident"/>
      <Code>me.lookAround()</Code>
    </InitializationRule>
  </InitialState>
</SimulationScenario>
