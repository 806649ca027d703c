<!-- Birds steer toward their neighbours, match their headings, and keep off the very near ones. -->
<SimulationScenario>
  <SimulationParameters simulationSteps="100"/>
  <SimulationModel>
    <SpaceModel geometry="Toroidal"><TwoDimensional xMax="Global.side" yMax="Global.side"/></SpaceModel>
    <Globals><GlobalVariable name="side"/><GlobalVariable name="count"/><GlobalVariable name="vision"/></Globals>
    <Statistics>
      <Variable name="outcome" computeOnlyAtEnd="true"
                expr="Sim.all().reduce((sum, bird) => sum + Space.near(bird, Global.vision).length, 0) / Global.count"/>
    </Statistics>
    <EntityTypes><PhysicalObjectType name="Bird" vx="Random.uniform(-1, 1)" vy="Random.uniform(-1, 1)"/></EntityTypes>
    <EnvironmentRules>
      <EnvironmentRule name="Steer">
        <ON-EACH-SIMULATION-STEP/>
        <FOR-ObjectVariable variable="bird" objectType="Bird" order="random"/>
        <DO>
          <Code>
            const flock = Space.near(bird, Global.vision);
            let { vx, vy } = bird;
            for (const mate of flock) {
              const dx = Space.dx(bird, mate), dy = Space.dy(bird, mate);
              const attraction = dx * dx + dy * dy >= 1 ? 0.03 : 0.03 - 0.015;
              vx += (attraction * dx + 0.05 * mate.vx) / flock.length;
              vy += (attraction * dy + 0.05 * mate.vy) / flock.length;
            }
            const speed = Math.sqrt(vx * vx + vy * vy);
            bird.vx = vx / speed;
            bird.vy = vy / speed;
            bird.moveTo(bird.x + bird.vx, bird.y + bird.vy);
          </Code>
        </DO>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>
  <InitialState><PhysicalObjects type="Bird" count="Global.count" hasRandomPosition="true"/></InitialState>
</SimulationScenario>
