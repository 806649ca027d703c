<SimulationScenario scenarioName="Robots" scenarioTitle="Robots clear a yard">
  <SimulationParameters simulationSteps="6000" stepDuration="20" timeUnit="ms"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        Each robot looks for a box, drives round behind it and pushes it into the depot. It knows where the depot is
        and nothing else: boxes it has to see, and pillars and other robots it feels with two rays.
      </shortDescription>
    </documentation>
    <SpaceModel>
      <TwoDimensional xMax="30" yMax="20" physics="true" border="open"/>
      <!-- The floor: sliding friction for boxes, and rolling resistance that limits a robot's speed. -->
      <Forces>
        <Drag objectType="Box" coefficient="Global.boxFriction" exponent="0"/>
        <Drag objectType="Robot" coefficient="40"/>
      </Forces>
    </SpaceModel>

    <Globals>
      <GlobalVariable name="robots" label="Robots" dataType="Integer" initialValue="4" minValue="1" maxValue="8"/>
      <GlobalVariable name="boxes" label="Boxes" dataType="Integer" initialValue="16" minValue="1" maxValue="30"/>
      <GlobalVariable name="sight" label="Range of sight" unit="m"
                      dataType="Float" initialValue="7" minValue="2" maxValue="20"/>
      <GlobalVariable name="thrust" label="Thrust" unit="N"
                      dataType="Float" initialValue="120" minValue="20" maxValue="200"/>
      <GlobalVariable name="boxFriction" label="Friction of a box" unit="N"
                      dataType="Float" initialValue="35" minValue="10" maxValue="150"/>
    </Globals>

    <Statistics>
      <Variable name="delivered" label="Boxes delivered" dataType="Integer"/>
      <Variable name="busyRobots" label="Busy robots"
                dataType="Integer" expr="Sim.all('Robot').filter((robot) => robot.box).length"/>
    </Statistics>

    <EntityTypes>
      <CausedEventType name="Delivery"/>
      <PhysicalObjectType name="Wall" physicsType="INFINITE_MASS" friction="0" restitution="0"/>
      <PhysicalObjectType name="Depot" physicsType="INFINITE_MASS" radius="1.8" sensor="true" color="#27b884" label="depot"/>
      <PhysicalObjectType name="Box" width="0.9" height="0.9" m="5" restitution="0" color="#d9962b">
        <ReferenceProperty name="pusher" type="Robot"/>
      </PhysicalObjectType>

      <PhysicalAgentType name="Robot" radius="0.45" m="10" fixedRotation="true" restitution="0" friction="0.3"
                         color="#2f7de1" perceives="Box" occlusion="true" perceptionRadius="Global.sight" perceptionAngle="110">
        <ReferenceProperty name="box" type="Box"/>
        <!-- Seconds left before it gives up on its box. For a second after that it takes no other. -->
        <Attribute name="patience" type="Float" initialValue="-1"/>
        <Rate property="patience" expr="-1"/>

        <!-- The turn that would take it to the far side of its box or, from there, toward the depot. -->
        <Function name="turnToPush" resultType="Float">
          <Body>
            const { box } = this;
            const depot = Sim.get('depot');
            const bearing = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);
            const shortWay = (angle) => Math.atan2(Math.sin(angle), Math.cos(angle));
            // A box that would run into a pillar is pushed past its nearer side.
            let course = bearing(box, depot);
            const ahead = [0, 25, -25].map((side) => Space.raycast(box, (course * 180) / Math.PI + side, 1.8));
            const pillar = ahead.find((hit) => hit?.object.is('Wall'))?.object;
            if (pillar) course += shortWay(bearing(box, pillar) - course) > 0 ? -1 : 1;
            // Aiming beside the box by more than it is out of line makes the robot circle round behind it.
            const outOfLine = shortWay(bearing(this, box) - course);
            const swerve = Math.max(-1.5, Math.min(1.5, 2 * outOfLine)) * Math.min(1, 1.4 / Space.distance(this, box));
            return (shortWay(bearing(this, box) + swerve - (this.rotZ * Math.PI) / 180) * 180) / Math.PI;
          </Body>
        </Function>
        <!-- From 0 where the way is clear to 1 where something other than its box is right in front. -->
        <Function name="feel" resultType="Float">
          <Parameter name="side" type="Float"/>
          <Body>
            const hit = Space.raycast(this, this.rotZ + side, 1.6);
            return hit === null || hit.object === this.box ? 0 : 1 - hit.distance / 1.6;
          </Body>
        </Function>

        <ReactionRule name="ClaimBox" agentVariable="robot">
          <WHEN eventType="PhysicalObjectPerceptionEvent" eventVariable="sighting"/>
          <IF>!robot.box &amp;&amp; !sighting.perceived.pusher &amp;&amp; -1 > robot.patience</IF>
          <THEN>
            <Code>
              robot.box = sighting.perceived;
              robot.box.pusher = robot;
              robot.patience = 20;
            </Code>
          </THEN>
        </ReactionRule>
        <ReactionRule name="Drive" agentVariable="robot">
          <ON-EACH-SIMULATION-STEP/>
          <DO>
            <Code>
              if (robot.box &amp;&amp; 0 > robot.patience) robot.box = robot.box.pusher = null;
              const [left, right] = [robot.feel(30), robot.feel(-30)];
              const wish = robot.box ? robot.turnToPush() : Random.uniform(-25, 25);
              // With something on both sides it always turns left, or it would dither in a corner.
              const turn = wish + (right > 0 ? 150 * Math.max(left, right) : -150 * left);
              robot.turn(Math.max(-6, Math.min(6, 0.2 * turn)));
              const push = Global.thrust * Math.max(0.1, 1 - Math.abs(turn) / 120);
              const heading = (robot.rotZ * Math.PI) / 180;
              robot.applyForce(push * Math.cos(heading), push * Math.sin(heading));
            </Code>
          </DO>
        </ReactionRule>
      </PhysicalAgentType>
    </EntityTypes>

    <EnvironmentRules>
      <!-- Drag acts on the centre of mass, so the floor's hold on a turning box is added here. -->
      <EnvironmentRule name="BrakeSpin">
        <ON-EACH-SIMULATION-STEP/>
        <FOR-ObjectVariable variable="box" objectType="Box"/>
        <DO><Code>box.omegaZ *= 0.8</Code></DO>
      </EnvironmentRule>
      <EnvironmentRule name="Deliver">
        <WHEN eventType="CollisionEvent" eventVariable="touch" typeA="Box" typeB="Depot"/>
        <IF>1.3 > Space.distance(touch.a, touch.b)</IF>
        <THEN>
          <Code>
            const { pusher } = touch.a;
            if (pusher) Object.assign(pusher, { box: null, patience: -1 });
            Sim.destroy(touch.a);
            SimStatistics.delivered.value++;
            Sim.schedule('Delivery');
            if (Sim.count('Box') === 0) Sim.stop();
          </Code>
        </THEN>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>

  <InitialState>
    <PhysicalObject type="Depot" name="depot" x="15" y="10"/>
    <PhysicalObjects type="Wall" count="2" x="15" y="0.15 + 19.7 * i" width="30" height="0.3"/>
    <PhysicalObjects type="Wall" count="2" x="0.15 + 29.7 * i" y="10" width="0.3" height="20"/>
    <PhysicalObjects type="Wall" count="4" x="10.5 + 9 * (i % 2)" y="7 + 6 * Math.floor(i / 2)" radius="0.5"/>
    <!-- The boxes lie in a ring around the depot, and the robots start in the middle. -->
    <PhysicalObjects type="Box" count="Global.boxes" rotZ="Random.uniform(0, 90)"
                     x="15 + Random.uniform(9, 12) * Math.cos((2 * Math.PI * i) / Global.boxes)"
                     y="10 + Random.uniform(6, 7.5) * Math.sin((2 * Math.PI * i) / Global.boxes)"/>
    <PhysicalAgents type="Robot" count="Global.robots" rotZ="(360 * i) / Global.robots"
                    x="15 + 2.5 * Math.cos((2 * Math.PI * i) / Global.robots)"
                    y="10 + 2.5 * Math.sin((2 * Math.PI * i) / Global.robots)"/>
  </InitialState>
</SimulationScenario>
