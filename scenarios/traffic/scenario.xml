<SimulationScenario scenarioName="Traffic" scenarioTitle="Jams from nowhere">
  <SimulationParameters simulationSteps="6000" stepDuration="100" timeUnit="ms" stepTimeDelay="20"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        Two lanes, no crossing and no accident. A driver brakes for a moment, the next brakes harder, and a jam
        travels backward round the ring.
      </shortDescription>
    </documentation>
    <!-- On lanes, x is the distance along the road and y is the lane. -->
    <SpaceModel geometry="Toroidal">
      <OneDimensional xMax="420" multiplicity="2" physics="true"/>
    </SpaceModel>

    <Globals>
      <GlobalVariable name="cars" label="Cars" dataType="Integer" initialValue="50" minValue="2" maxValue="110"/>
      <GlobalVariable name="speedLimit" label="Speed limit" unit="m/s"
                      dataType="Float" initialValue="17" minValue="5" maxValue="30"/>
      <!-- The seconds that a driver keeps behind the car ahead, and how often a minute a driver brakes for no reason. -->
      <GlobalVariable name="headway" label="Headway" unit="s"
                      dataType="Float" initialValue="0.9" minValue="0.6" maxValue="3"/>
      <GlobalVariable name="lapses" label="Lapses of a driver" unit="1/min"
                      dataType="Float" initialValue="0.15" minValue="0" maxValue="5"/>
    </Globals>

    <Statistics>
      <Variable name="meanSpeed" label="Mean speed" unit="m/s"><Source><ObjectProperty objectType="Car" property="vx"/></Source></Variable>
      <Variable name="crawling" label="Cars that crawl"
                dataType="Integer" expr="Sim.all('Car').filter((car) => 2 > car.vx).length"/>
    </Statistics>

    <EntityTypes>
      <ActionEventType name="Lapse"/>
      <ActionEventType name="ChangeLane"/>

      <PhysicalAgentType name="Car" width="4.4" height="2.4" m="1200" perceptionRadius="60">
        <InheritedAttributeSettings attribute="vx" minValue="0"/>
        <Attribute name="haste" type="Float" initialValue="Random.uniform(0.85, 1.15)"/>
        <Attribute name="brakesUntil" type="Float"/>
        <!-- The free road in a lane, ahead (side 1) or behind (side -1), and the speed of the car that ends it. -->
        <Function name="look">
          <Parameter name="lane"/>
          <Parameter name="side"/>
          <Body><![CDATA[
            let nearest = { gap: this.perceptionRadius, speed: this.vx };
            for (const other of this.perceived) {
              const offset = side * Space.dx(this, other);
              if (other.y !== lane || offset < 0 || offset - this.width >= nearest.gap) continue;
              nearest = { gap: offset - this.width, speed: other.vx };
            }
            return nearest;
          ]]></Body>
        </Function>
        <!-- Treiber's intelligent driver model, in m/s². -->
        <Function name="accelerationIn">
          <Parameter name="lane"/>
          <Body>
            const { gap, speed } = this.look(lane, 1);
            const wantedGap = 2 + Math.max(0, this.vx * Global.headway + (this.vx * (this.vx - speed)) / 2.8);
            return 0.8 * (1 - (this.vx / (this.haste * Global.speedLimit)) ** 4 - (wantedGap / Math.max(gap, 0.1)) ** 2);
          </Body>
        </Function>

        <ReactionRule name="Drive" agentVariable="car">
          <ON-EACH-SIMULATION-STEP/>
          <DO>
            <Code><![CDATA[
              car.ax = Math.max(-9, Math.min(car.accelerationIn(car.y), Sim.time < car.brakesUntil ? -4 : Infinity));
              car.color = car.vx < 2 ? '#e04545' : car.vx < 7 ? '#f2b630' : '#2fb98a';
              if (Math.random() < (Global.lapses * Sim.dt) / 60) Sim.schedule('Lapse');
            ]]></Code>
          </DO>
        </ReactionRule>
        <ReactionRule name="Overtake" agentVariable="car">
          <ON-EACH-SIMULATION-STEP/>
          <FOR-DataVariable variable="other" expr="3 - car.y"/>
          <IF><![CDATA[
            Math.random() < 0.05 && car.accelerationIn(other) > car.accelerationIn(car.y) + 0.3 &&
              car.look(other, 1).gap > 3 && car.look(other, -1).gap > 3 + car.look(other, -1).speed
          ]]></IF>
          <THEN><SCHEDULE-EVT><ActionEventExpr actionEventType="ChangeLane"/></SCHEDULE-EVT></THEN>
        </ReactionRule>
      </PhysicalAgentType>
    </EntityTypes>

    <EnvironmentRules>
      <EnvironmentRule name="BrakeForAMoment">
        <WHEN eventType="Lapse" eventVariable="lapse"/>
        <DO><Code>lapse.actor.brakesUntil = Sim.time + 1.5</Code></DO>
      </EnvironmentRule>
      <EnvironmentRule name="MoveOver">
        <WHEN eventType="ChangeLane" eventVariable="change"/>
        <DO><Code>change.actor.y = 3 - change.actor.y</Code></DO>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>

  <InitialState>
    <PhysicalAgents type="Car" count="Global.cars" x="(i * Space.xMax) / Global.cars" y="1 + (i % 2)" vx="350 / Global.cars"/>
  </InitialState>

  <UserInterface>
    <StatisticsUI>
      <StatisticsVariableUI variable="meanSpeed"><Format decimalPlaces="1"/></StatisticsVariableUI>
    </StatisticsUI>
    <AnimationUI>
      <Views><SpaceView><OneDimensionalSpaceView2D mode="circular" trackWidth="26px" trackColor="#59626f"/></SpaceView></Views>
    </AnimationUI>
  </UserInterface>
</SimulationScenario>
