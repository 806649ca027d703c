<SimulationScenario scenarioName="Queue" scenarioTitle="A line at the bank">
  <SimulationParameters simulationSteps="5760" stepDuration="5" timeUnit="s"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        Eight hours at a bank. Customers come at random and redden as they wait. The desks have time to spare on
        average, and still the line grows long.
      </shortDescription>
    </documentation>

    <!-- There is no SpaceModel: nothing here has a position, and events alone drive the run. -->
    <Globals>
      <GlobalVariable name="arrivalsPerHour" label="Arrivals" unit="1/h"
                      dataType="Float" initialValue="52" minValue="1" maxValue="120"/>
      <GlobalVariable name="serviceMinutes" label="Mean service time" unit="min"
                      dataType="Float" initialValue="3" minValue="0.5" maxValue="10"/>
      <GlobalVariable name="desks" label="Desks" dataType="Integer" initialValue="3" minValue="1" maxValue="5"/>
    </Globals>

    <Statistics>
      <Variable name="waiting" label="Waiting"
                dataType="Integer" expr="Sim.all('Customer').filter((customer) => !customer.desk).length"/>
      <Variable name="utilisation" label="Desks in use" unit="%" aggregationFunction="avg"
                expr="100 * Sim.all('Desk').filter((desk) => desk.isBusy).length / Global.desks"/>
      <Variable name="served" label="Served" dataType="Integer"/>
      <Variable name="meanWait" label="Mean wait" unit="min"/>
    </Statistics>

    <EntityTypes>
      <!-- Periodicities and delays are counted in steps. -->
      <ExogenousEventType name="Arrival">
        <Periodicity><ValueExpr>Random.exponential(Global.arrivalsPerHour / 3600) / Sim.dt</ValueExpr></Periodicity>
      </ExogenousEventType>
      <CausedEventType name="Departure">
        <ReferenceProperty name="customer" type="Customer"/>
      </CausedEventType>
      <ObjectType name="Desk"><Attribute name="isBusy" type="Boolean"/></ObjectType>
      <ObjectType name="Customer">
        <!-- Its place in the line, from 1; and the id of its desk, or 0 while it waits. -->
        <Attribute name="place" type="Integer"/>
        <Attribute name="desk" type="Integer"/>
        <Attribute name="minutesWaited" type="Float"/>
      </ObjectType>
    </EntityTypes>

    <EnvironmentRules>
      <EnvironmentRule name="Arrive">
        <WHEN eventType="Arrival"/>
        <DO><Code>Sim.create('Customer', { place: SimStatistics.waiting.value + 1 })</Code></DO>
      </EnvironmentRule>

      <EnvironmentRule name="CallNext">
        <ON-EACH-SIMULATION-STEP/>
        <DO>
          <Code>
            const line = Sim.all('Customer').filter((customer) => !customer.desk);
            for (const desk of Sim.all('Desk')) {
              if (desk.isBusy || line.length === 0) continue;
              const customer = line.shift();
              desk.isBusy = true;
              customer.desk = desk.id;
              customer.place = -2;
              Sim.schedule('Departure', { customer }, Random.exponential(1 / Global.serviceMinutes) * 60 / Sim.dt);
            }
            line.forEach((customer, index) => {
              customer.place = index + 1;
              customer.minutesWaited += Sim.dt / 60;
            });
          </Code>
        </DO>
      </EnvironmentRule>

      <EnvironmentRule name="Depart">
        <WHEN eventType="Departure" eventVariable="departure"/>
        <DO>
          <Code>
            const { customer } = departure;
            const { served, meanWait } = SimStatistics;
            served.value += 1;
            meanWait.value += (customer.minutesWaited - meanWait.value) / served.value;
            Sim.get(customer.desk).isBusy = false;
            Sim.destroy(customer);
          </Code>
        </DO>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>

  <InitialState>
    <Objects type="Desk" rangeStartID="1"><RangeEndID>Global.desks</RangeEndID></Objects>
    <ExogenousEvent type="Arrival" occurrenceTime="1"/>
  </InitialState>

  <!-- The picture is all views: maps turn properties into places and colours. -->
  <UserInterface>
    <StatisticsUI>
      <StatisticsVariableUI variable="utilisation"><Format decimalPlaces="0"/></StatisticsVariableUI>
      <StatisticsVariableUI variable="meanWait"><Format decimalPlaces="1"/></StatisticsVariableUI>
    </StatisticsUI>
    <AnimationUI>
      <Views>
        <SpaceView canvasWidth="760" canvasHeight="560"/>
        <ObjectView objectType="Desk">
          <Shape2D x="610">
            <Rectangle width="76" height="60">
              <ShapePropertyVisualizationMap shapeProperty="y" property="id" mapType="equalityCaseWise"
                                             a0="1" v0="240" a1="2" v1="330" a2="3" v2="150" a3="4" v3="420" a4="5" v4="60"/>
              <ShapePropertyVisualizationMap shapeProperty="fill" property="isBusy" mapType="equalityCaseWise"
                                             a0="false" v0="#9aa6b8" a1="true" v1="#27b884"/>
            </Rectangle>
          </Shape2D>
          <DisplayInfo content="desk" positioning="Center" stroke="white"/>
        </ObjectView>
        <ObjectView objectType="Customer">
          <Shape2D>
            <Circle r="12">
              <ShapePropertyVisualizationMap shapeProperty="x" property="place" mapType="polynomial" a0="492" a1="-28"/>
              <ShapePropertyVisualizationMap shapeProperty="y" property="desk" mapType="equalityCaseWise"
                                             a0="0" v0="240" a1="1" v1="240" a2="2" v2="330" a3="3" v3="150" a4="4" v4="420" a5="5" v5="60"/>
              <ShapePropertyVisualizationMap shapeProperty="fill" property="minutesWaited" mapType="caseWise"
                                             v0="#3d8bea" a0="2" v1="#f2b630" a1="5" v2="#f0703c" a2="10" v3="#d63a3a"/>
            </Circle>
          </Shape2D>
        </ObjectView>
      </Views>
    </AnimationUI>
  </UserInterface>
</SimulationScenario>
