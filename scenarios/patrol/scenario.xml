<SimulationScenario scenarioName="Patrol" scenarioTitle="Night at the gallery">
  <SimulationParameters simulationSteps="6000" stepDuration="20" timeUnit="ms"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        Thieves steal across the hall toward the gem. A guard gives chase only to what its lamp falls on, and walls
        and pillars cast shadows to hide in.
      </shortDescription>
    </documentation>
    <SpaceModel>
      <TwoDimensional xMax="36" yMax="24" physics="true"/>
    </SpaceModel>

    <Globals>
      <GlobalVariable name="guards" label="Guards" dataType="Integer" initialValue="3" minValue="0" maxValue="8"/>
      <GlobalVariable name="lampRange" label="Range of a lamp" unit="m"
                      dataType="Float" initialValue="10" minValue="1" maxValue="30"/>
      <GlobalVariable name="lampAngle" label="Angle of a lamp" unit="°"
                      dataType="Float" initialValue="65" minValue="10" maxValue="360"/>
      <GlobalVariable name="thiefSpeed" label="Thieves' speed" unit="m/s"
                      dataType="Float" initialValue="3.5" minValue="1" maxValue="8"/>
    </Globals>

    <Statistics>
      <Variable name="thefts" label="Thefts" dataType="Integer"/>
      <Variable name="arrests" label="Arrests" dataType="Integer"/>
    </Statistics>

    <EntityTypes>
      <ExogenousEventType name="BreakIn" periodicity="200"/>
      <ActionEventType name="Alarm"/>
      <CausedEventType name="Arrest"><ReferenceProperty name="guard" type="Guard"/></CausedEventType>
      <CausedEventType name="Theft"/>

      <PhysicalObjectType name="Wall" physicsType="INFINITE_MASS"/>
      <PhysicalObjectType name="Gem" physicsType="INFINITE_MASS" color="#22b8a0" label="gem"
                          shape2D="polygon" points="0,-0.8 0.8,0.2 0.45,0.7 -0.45,0.7 -0.8,0.2"/>

      <!-- The aisles cross every 8 m along x and every 10 m along y, from (2, 2) on. Walkers go from crossing to crossing. -->
      <PhysicalAgentType name="Walker" radius="0.5" m="80" friction="0" restitution="0">
        <Attribute name="goalX" type="Float"/>
        <Attribute name="goalY" type="Float"/>
        <Function name="aimAt" resultType="void">
          <Parameter name="x" type="Float"/>
          <Parameter name="y" type="Float"/>
          <Body>
            this.goalX = 2 + 8 * Math.max(0, Math.min(4, Math.round((x - 2) / 8)));
            this.goalY = 2 + 10 * Math.max(0, Math.min(2, Math.round((y - 2) / 10)));
          </Body>
        </Function>
        <!-- Turns and moves toward a point. True once it is there. -->
        <Function name="walkTo" resultType="Boolean">
          <Parameter name="x" type="Float"/>
          <Parameter name="y" type="Float"/>
          <Parameter name="pace" type="Float"/>
          <Body>
            const turn = (Math.atan2(y - this.y, x - this.x) * 180) / Math.PI - this.rotZ;
            this.turn(0.1 * (turn - 360 * Math.round(turn / 360)));
            this.vx = pace * Math.cos((this.rotZ * Math.PI) / 180);
            this.vy = pace * Math.sin((this.rotZ * Math.PI) / 180);
            return 1.2 > Math.hypot(x - this.x, y - this.y);
          </Body>
        </Function>
      </PhysicalAgentType>

      <PhysicalAgentType name="Guard" superType="Walker" perceives="Thief" occlusion="true" color="#e9a116"
                         perceptionRadius="Global.lampRange" perceptionAngle="Global.lampAngle">
        <ReactionRule name="RaiseAlarm">
          <WHEN eventType="PerceptionStartEvent"/>
          <DO><Code>Sim.schedule('Alarm')</Code></DO>
        </ReactionRule>
        <!-- Having lost sight of a thief, it goes on to the crossing nearest to where the thief was. -->
        <ReactionRule name="PatrolOrChase" agentVariable="guard">
          <ON-EACH-SIMULATION-STEP/>
          <DO>
            <Code>
              const [thief] = guard.perceived;
              guard.color = thief ? '#ea4646' : '#e9a116';
              if (thief) {
                guard.walkTo(thief.x, thief.y, 3.6);
                guard.aimAt(thief.x, thief.y);
              } else if (guard.walkTo(guard.goalX, guard.goalY, 2)) {
                const [dx, dy] = [[8, 0], [-8, 0], [0, 10], [0, -10]][Random.uniformInt(0, 3)];
                guard.aimAt(guard.goalX + dx, guard.goalY + dy);
              }
            </Code>
          </DO>
        </ReactionRule>
      </PhysicalAgentType>

      <PhysicalAgentType name="Thief" superType="Walker" color="#8b63e0">
        <ReactionRule name="Sneak" agentVariable="thief">
          <ON-EACH-SIMULATION-STEP/>
          <IF>thief.walkTo(thief.goalX, thief.goalY, Global.thiefSpeed)</IF>
          <THEN>
            <Code>
              if (thief.goalX === 34) thief.aimAt(34, 12);
              else if (Math.random() > 0.3) thief.aimAt(thief.goalX + 8, thief.goalY);
              else thief.aimAt(thief.goalX, thief.goalY + 10 * Random.uniformInt(-1, 1));
            </Code>
          </THEN>
        </ReactionRule>
      </PhysicalAgentType>
    </EntityTypes>

    <EnvironmentRules>
      <EnvironmentRule name="ThiefEnters">
        <WHEN eventType="BreakIn"/>
        <FOR-DataVariable variable="y" expr="2 + 10 * Random.uniformInt(0, 2)"/>
        <DO><Code>Sim.create('Thief', { x: 0.6, y, goalX: 2, goalY: y })</Code></DO>
      </EnvironmentRule>
      <EnvironmentRule name="GuardSeizesThief">
        <WHEN eventType="CollisionStartEvent" eventVariable="hit" typeA="Guard" typeB="Thief"/>
        <DO>
          <Code>
            Sim.destroy(hit.b);
            SimStatistics.arrests.value += 1;
            Sim.schedule('Arrest', { guard: hit.a });
          </Code>
        </DO>
      </EnvironmentRule>
      <EnvironmentRule name="ThiefReachesGem">
        <WHEN eventType="CollisionStartEvent" eventVariable="hit" typeA="Gem" typeB="Thief"/>
        <DO>
          <Code>
            Sim.destroy(hit.b);
            SimStatistics.thefts.value += 1;
            Sim.schedule('Theft');
          </Code>
        </DO>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>

  <InitialState>
    <PhysicalObjects type="Wall" count="4" x="6 + 8 * i" y="i % 2 ? 7 : 17" width="0.8" height="6" rotZ="i > 1 ? 25 : -25"/>
    <PhysicalObjects type="Wall" count="2" x="6 + 24 * i" y="7 + 10 * i" width="3.6" height="4.4"/>
    <PhysicalObjects type="Wall" count="4" x="i > 1 ? 22 : 14" y="(i > 1 ? 5.2 : 15.2) + 3.6 * (i % 2)" radius="1"/>
    <PhysicalObject type="Gem" x="34.6" y="12"/>
    <PhysicalAgents type="Guard" count="Global.guards" x="26 - 8 * (i % 3)" y="2 + 10 * ((i + Math.floor(i / 3)) % 3)" rotZ="130 - 80 * i">
      <Slot property="goalX" expr="26 - 8 * (i % 3)"/>
      <Slot property="goalY" value="12"/>
    </PhysicalAgents>
    <ExogenousEvent type="BreakIn" occurrenceTime="1"/>
  </InitialState>

  <UserInterface>
    <StatisticsUI>
      <StatisticsVariableUI variable="thefts" comparisonGroup="score"/>
      <StatisticsVariableUI variable="arrests" comparisonGroup="score"/>
    </StatisticsUI>
  </UserInterface>
</SimulationScenario>
