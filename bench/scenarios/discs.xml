<!-- Elastic discs on a tenth of the floor. With sight, each counts the others that it sees. -->
<SimulationScenario>
  <SimulationParameters simulationSteps="1000" stepDuration="1/60" timeUnit="s"/>
  <SimulationModel>
    <SpaceModel><TwoDimensional xMax="2.8 * Global.side" yMax="2.8 * Global.side" physics="true" border="bounce"/></SpaceModel>
    <Globals>
      <GlobalVariable name="side" dataType="Integer" initialValue="100"/>
      <GlobalVariable name="speed" initialValue="5"/>
      <GlobalVariable name="sight" initialValue="0"/>
    </Globals>
    <EntityTypes>
      <PhysicalAgentType name="Disc" radius="0.5" restitution="1" friction="0" perceptionRadius="Global.sight" perceptionAngle="120">
        <Attribute name="sightings" type="Integer"/>
        <ReactionRule name="Count" agentVariable="disc">
          <WHEN eventType="PhysicalObjectPerceptionEvent"/>
          <DO><Code>disc.sightings++</Code></DO>
        </ReactionRule>
      </PhysicalAgentType>
    </EntityTypes>
  </SimulationModel>
  <InitialState>
    <PhysicalAgents type="Disc" count="Global.side ** 2" rotZ="Random.uniform(0, 360)"/>
    <!-- Shuffled, so that neighbours in space are not neighbours in memory. -->
    <InitializationRule name="Scatter">
      <Code>
        Random.shuffle(Sim.all('Disc')).forEach((disc, place) => {
          const within = (square) => 2.8 * square + 1.4 + Random.uniform(-0.85, 0.85);
          disc.moveTo(within(place % Global.side), within(Math.floor(place / Global.side)));
          disc.vx = Global.speed * Math.cos((disc.rotZ * Math.PI) / 180);
          disc.vy = Global.speed * Math.sin((disc.rotZ * Math.PI) / 180);
        });
      </Code>
    </InitializationRule>
  </InitialState>
</SimulationScenario>
