<SimulationScenario scenarioName="Evacuation" scenarioTitle="Evacuation">
  <SimulationParameters simulationSteps="20000" stepDuration="20" timeUnit="ms"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        An alarm sounds in a hall and four rooms. Each person needs a moment to react, and then walks to the nearest
        exit. Whoever is held up turns red. Narrow the doors, or lock the west exit, and see where the queues move.
      </shortDescription>
    </documentation>
    <SpaceModel>
      <TwoDimensional xMax="40" yMax="24" physics="true"/>
      <Route name="out" to="Exit" clearance="0.25"/>
    </SpaceModel>

    <Globals>
      <GlobalVariable name="people" label="People" dataType="Integer" initialValue="400" minValue="10" maxValue="800"/>
      <GlobalVariable name="hallDoors" label="Width of the hall doors" unit="m"
                      dataType="Float" initialValue="1.4" minValue="0.8" maxValue="3"/>
      <GlobalVariable name="westLocked" label="West exit locked" dataType="Boolean" initialValue="false"/>
    </Globals>

    <Statistics>
      <Variable name="inside" label="Still inside" dataType="Integer" expr="Sim.count('Person')"/>
      <Variable name="heldUp" label="Held up"
                dataType="Integer" expr="Sim.all('Person').filter((each) => each.isHeldUp()).length"/>
    </Statistics>

    <EntityTypes>
      <PhysicalObjectType name="Wall" physicsType="INFINITE_MASS"/>
      <PhysicalObjectType name="Exit" physicsType="INFINITE_MASS" sensor="true" color="#1fa37a" width="0.8" height="3"/>
      <PhysicalAgentType name="Person" radius="0.2" m="70" route="" walkSpeed="Random.uniform(1.1, 1.6)" color="#97a3b6">
        <!-- In seconds. -->
        <Attribute name="reactionTime" type="Float" initialValue="Random.uniform(0, 6)"/>
        <Function name="isHeldUp">
          <Body><![CDATA[return this.route !== '' && this.speed < 0.3 * this.walkSpeed;]]></Body>
        </Function>
        <ReactionRule name="React" agentVariable="me">
          <ON-EACH-SIMULATION-STEP/>
          <IF>Sim.time >= me.reactionTime</IF>
          <THEN>
            <Code>
              me.color = me.isHeldUp() ? '#e5484d' : '#2f7de1';
              me.route = 'out';
            </Code>
          </THEN>
        </ReactionRule>
      </PhysicalAgentType>
    </EntityTypes>

    <EnvironmentRules>
      <EnvironmentRule name="Leave">
        <WHEN eventType="CollisionStartEvent" typeA="Person" typeB="Exit" eventVariable="e"/>
        <DO>
          <Code>
            Sim.destroy(e.a);
            if (Sim.count('Person') === 0) Sim.stop();
          </Code>
        </DO>
      </EnvironmentRule>
      <!-- The route follows the walls, so this works in the middle of a run too. -->
      <EnvironmentRule name="Lock">
        <ON-EACH-SIMULATION-STEP/>
        <DO><Code>Sim.get('westDoor').y = Global.westLocked ? 14 : 16;</Code></DO>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>

  <InitialState>
    <!-- The outer walls, with an exit at each end of the corridor. -->
    <Walls type="Wall" points="3,13.1 3,1 37,1 37,13.1" thickness="0.3"/>
    <Walls type="Wall" points="3,14.9 3,23 37,23 37,14.9" thickness="0.3"/>
    <PhysicalObject type="Wall" name="westDoor" x="2.75" y="16" width="0.2" height="2" color="#dfa312"/>
    <PhysicalObjects type="Exit" count="2" x="0.8 + 38.4 * i" y="14"/>

    <!-- Four rooms north of the corridor. -->
    <Walls type="Wall" points="3,15.5 9.5,15.5"/>
    <Walls type="Wall" points="10.5,15.5 18,15.5"/>
    <Walls type="Wall" points="19,15.5 21,15.5"/>
    <Walls type="Wall" points="22,15.5 29.5,15.5"/>
    <Walls type="Wall" points="30.5,15.5 37,15.5"/>
    <PhysicalObjects type="Wall" count="3" x="11.5 + 8.5 * i" y="19.25" width="0.2" height="7.5"/>

    <!-- The hall south of it, with doors at x = 12 and x = 28, a stage and four columns. -->
    <PhysicalObject type="Wall" x="20" y="12.5" width="16 - Global.hallDoors" height="0.2"/>
    <PhysicalObjects type="Wall" count="2" x="20 + (2 * i - 1) * (12.5 + Global.hallDoors / 4)" y="12.5"
                     width="9 - Global.hallDoors / 2" height="0.2"/>
    <PhysicalObject type="Wall" x="20" y="2" shape2D="polygon" points="-6,-1 6,-1 4.5,1.5 -4.5,1.5"/>
    <PhysicalObjects type="Wall" count="4" x="8 + 8 * i" y="8" radius="0.45"/>

    <PhysicalAgents type="Person" count="Math.round(0.7 * Global.people)" hasRandomPosition="true" region="3.5 1.5 36.5 12"/>
    <PhysicalAgents type="Person" count="Global.people - Math.round(0.7 * Global.people)" hasRandomPosition="true"
                    region="3.5 16 36.5 22.5"/>
  </InitialState>
</SimulationScenario>
