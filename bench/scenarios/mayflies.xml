<!-- A few agents that see, collide, and are replaced for a million steps. -->
<SimulationScenario>
  <SimulationParameters simulationSteps="1000000" stepDuration="16" timeUnit="ms" randomSeed="1"/>
  <SimulationModel>
    <SpaceModel><TwoDimensional xMax="12" yMax="12" physics="true"/></SpaceModel>
    <Statistics><Variable name="flies" expr="Sim.count('Fly')"/></Statistics>
    <EntityTypes>
      <CausedEventType name="Hatching"/>
      <PhysicalAgentType name="Fly" radius="0.5" restitution="1" perceptionRadius="1.5">
        <ReactionRule name="Age" agentVariable="fly">
          <ON-EACH-SIMULATION-STEP/>
          <IF>0.01 > Math.random()</IF>
          <THEN>
            <Code>
              Sim.create('Fly', { hasRandomPosition: true, vx: 2, vy: Space.near(fly, 3).length, name: 'fly' + Sim.step });
              Sim.schedule('Hatching', {}, 50);
              Sim.destroy(fly);
            </Code>
          </THEN>
        </ReactionRule>
      </PhysicalAgentType>
    </EntityTypes>
  </SimulationModel>
  <InitialState><PhysicalAgents type="Fly" count="5" hasRandomPosition="true" vx="2"/></InitialState>
</SimulationScenario>
