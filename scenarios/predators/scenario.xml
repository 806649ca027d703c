<SimulationScenario scenarioName="Predators" scenarioTitle="Foxes and rabbits">
  <SimulationParameters simulationSteps="6000" stepDuration="20" timeUnit="ms"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        Foxes see far but narrowly, rabbits near but almost all around. Each acts only on what it sees, and their
        numbers rise and fall in turn.
      </shortDescription>
    </documentation>
    <SpaceModel geometry="Toroidal">
      <TwoDimensional xMax="60" yMax="40" physics="true"/>
    </SpaceModel>

    <Globals>
      <GlobalVariable name="foxSpeed" label="Foxes' speed" unit="m/s"
                      dataType="Float" initialValue="5.8" minValue="1" maxValue="12"/>
      <GlobalVariable name="rabbitSpeed" label="Rabbits' speed" unit="m/s"
                      dataType="Float" initialValue="4.5" minValue="1" maxValue="12"/>
      <!-- Young a second for each rabbit, while there is room; and how many rabbits the meadow can feed. -->
      <GlobalVariable name="fertility" label="Young of a rabbit" unit="1/s"
                      dataType="Float" initialValue="0.3" minValue="0" maxValue="1"/>
      <GlobalVariable name="capacity" label="Rabbits that the meadow feeds"
                      dataType="Integer" initialValue="140" minValue="10" maxValue="400"/>
    </Globals>

    <Statistics>
      <Variable name="rabbits" label="Rabbits" dataType="Integer" expr="Sim.count('Rabbit')"/>
      <Variable name="foxes" label="Foxes" dataType="Integer" expr="Sim.count('Fox')"/>
      <Variable name="caught" label="Rabbits caught" dataType="Integer"/>
    </Statistics>

    <EntityTypes>
      <CausedEventType name="Catch"><ReferenceProperty name="fox" type="Fox"/></CausedEventType>

      <PhysicalAgentType name="Animal" m="1" friction="0">
        <!-- Turns by at most 8 degrees a step, and eases toward a speed along its heading. -->
        <Function name="steer" resultType="void">
          <Parameter name="degrees" type="Float"/>
          <Parameter name="pace" type="Float"/>
          <Body>
            this.turn(Math.max(-8, Math.min(8, degrees)));
            const heading = (this.rotZ * Math.PI) / 180;
            this.vx += 0.2 * (pace * Math.cos(heading) - this.vx);
            this.vy += 0.2 * (pace * Math.sin(heading) - this.vy);
          </Body>
        </Function>
        <!-- The turn that would face the nearest animal in sight, or null if it sees none. -->
        <Function name="turnToNearest" resultType="Float">
          <Body>
            const [nearest] = this.perceived.sort((a, b) => Space.distance(this, a) - Space.distance(this, b));
            if (!nearest) return null;
            const turn = (Math.atan2(Space.dy(this, nearest), Space.dx(this, nearest)) * 180) / Math.PI - this.rotZ;
            return turn - 360 * Math.round(turn / 360);
          </Body>
        </Function>
      </PhysicalAgentType>

      <PhysicalAgentType name="Rabbit" superType="Animal" radius="0.42" color="#3d8bea"
                         perceives="Fox" perceptionRadius="2.6" perceptionAngle="300">
        <ReactionRule name="GrazeOrFlee" agentVariable="rabbit">
          <ON-EACH-SIMULATION-STEP/>
          <DO>
            <Code>
              const toFox = rabbit.turnToNearest();
              if (toFox === null) rabbit.steer(Random.normal(0, 4), Global.rabbitSpeed / 3);
              else rabbit.steer(toFox - 180 * Math.sign(toFox), Global.rabbitSpeed);
            </Code>
          </DO>
        </ReactionRule>
      </PhysicalAgentType>

      <PhysicalAgentType name="Fox" superType="Animal" radius="0.62" color="#f0703c"
                         perceives="Rabbit" perceptionRadius="7" perceptionAngle="70">
        <!-- The seconds that it can go on without a meal, among ten foxes. -->
        <Attribute name="energy" type="Float" initialValue="Random.uniform(8, 20)"/>
        <ReactionRule name="RoamOrHunt" agentVariable="fox">
          <ON-EACH-SIMULATION-STEP/>
          <DO>
            <Code>
              const toRabbit = fox.turnToNearest();
              if (toRabbit === null) fox.steer(Random.normal(0, 3), Global.foxSpeed / 2);
              else fox.steer(toRabbit, Global.foxSpeed);
            </Code>
          </DO>
        </ReactionRule>
      </PhysicalAgentType>
    </EntityTypes>

    <EnvironmentRules>
      <EnvironmentRule name="Eat">
        <WHEN eventType="CollisionStartEvent" eventVariable="hit" typeA="Fox" typeB="Rabbit"/>
        <IF>Sim.get(hit.b.id) !== null</IF>
        <THEN>
          <Code>
            Sim.destroy(hit.b);
            hit.a.energy += 4;
            SimStatistics.caught.value += 1;
            Sim.schedule('Catch', { fox: hit.a });
          </Code>
        </THEN>
      </EnvironmentRule>

      <!-- The more foxes there are, the more their quarrels cost. A well-fed one shares its energy with a cub. -->
      <EnvironmentRule name="FoxesStarveOrBreed">
        <ON-EACH-SIMULATION-STEP/>
        <FOR-ObjectVariable variable="fox" objectType="Fox"/>
        <DO>
          <Code>
            fox.energy -= (Sim.dt * Sim.count('Fox')) / 10;
            if (0 > fox.energy) Sim.destroy(fox);
            else if (fox.energy > 24) {
              fox.energy /= 2;
              Sim.create('Fox', { x: fox.x, y: fox.y, rotZ: fox.rotZ + 180, energy: fox.energy }).forward(1.3);
            }
          </Code>
        </DO>
      </EnvironmentRule>

      <EnvironmentRule name="RabbitsBreed">
        <ON-EACH-SIMULATION-STEP/>
        <FOR-ObjectVariable variable="rabbit" objectType="Rabbit"/>
        <IF>Global.fertility * (1 - Sim.count('Rabbit') / Global.capacity) * Sim.dt > Math.random()</IF>
        <THEN>
          <Code>Sim.create('Rabbit', { x: rabbit.x, y: rabbit.y, rotZ: Random.uniform(0, 360) }).forward(0.9)</Code>
        </THEN>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>

  <InitialState>
    <PhysicalAgents type="Rabbit" count="80" hasRandomPosition="true" rotZ="Random.uniform(0, 360)"/>
    <PhysicalAgents type="Fox" count="8" hasRandomPosition="true" rotZ="Random.uniform(0, 360)"/>
  </InitialState>

  <!-- Variables of one group share a plot. -->
  <UserInterface>
    <StatisticsUI>
      <StatisticsVariableUI variable="rabbits" comparisonGroup="animals"/>
      <StatisticsVariableUI variable="foxes" comparisonGroup="animals"/>
    </StatisticsUI>
  </UserInterface>
</SimulationScenario>
