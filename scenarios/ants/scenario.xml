<SimulationScenario scenarioName="Ants" scenarioTitle="Ants">
  <SimulationParameters simulationSteps="3000" stepDuration="20" timeUnit="ms"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        An ant that has found food carries it home around the rocks, and leaves a scent. Others follow that scent away
        from the nest, so trails grow to each heap, and fade once it is gone.
      </shortDescription>
    </documentation>
    <SpaceModel>
      <TwoDimensional xMax="60" yMax="40" physics="true"/>
      <Field name="scent" cellSize="0.4" diffusion="Global.diffusion" decay="Global.evaporation" blockedBy="Rock" color="#9160dc"/>
      <Route name="home" to="Nest" clearance="0.8"/>
    </SpaceModel>

    <Globals>
      <GlobalVariable name="ants" label="Ants" dataType="Integer" initialValue="150" minValue="10" maxValue="600"/>
      <GlobalVariable name="diffusion" label="Spread of the scent" unit="m²/s"
                      dataType="Float" initialValue="0.25" minValue="0" maxValue="5"/>
      <GlobalVariable name="evaporation" label="Evaporation" unit="1/s"
                      dataType="Float" initialValue="0.4" minValue="0" maxValue="5"/>
      <GlobalVariable name="scentPerStep" label="Scent left in a step"
                      dataType="Float" initialValue="0.1" minValue="0" maxValue="0.5"/>
    </Globals>

    <Statistics>
      <Variable name="stored" label="Food in the nest" dataType="Integer" expr="Sim.get('nest').stored"/>
      <Variable name="carrying" label="Ants with food"
                dataType="Integer" expr="Sim.all('Ant').filter((ant) => ant.hasFood).length"/>
    </Statistics>

    <EntityTypes>
      <PhysicalObjectType name="Rock" physicsType="INFINITE_MASS" shape2D="polygon"/>
      <PhysicalObjectType name="Nest" physicsType="INFINITE_MASS" sensor="true" radius="1.8" color="#b07a45">
        <Attribute name="stored" type="Integer"/>
      </PhysicalObjectType>
      <PhysicalObjectType name="Food" physicsType="INFINITE_MASS" sensor="true" radius="2.4" color="#1fa37a">
        <Attribute name="crumbs" type="Integer" initialValue="300"/>
      </PhysicalObjectType>

      <!-- Ants climb over each other, so they are no solid bodies, and feel their way around the rocks. -->
      <PhysicalAgentType name="Ant" physicsType="IMMATERIAL" shape2D="capsule" width="0.8" height="0.28" color="#8a5a44"
                         rotZ="Random.uniform(0, 360)">
        <Attribute name="hasFood" type="Boolean"/>
        <!-- The place that lies so many degrees to its left, and so far off. -->
        <Function name="ahead">
          <Parameter name="degrees"/>
          <Parameter name="distance"/>
          <Body>
            const angle = ((this.rotZ + degrees) * Math.PI) / 180;
            return { x: this.x + distance * Math.cos(angle), y: this.y + distance * Math.sin(angle) };
          </Body>
        </Function>
        <Function name="search">
          <Body><![CDATA[
            const [left, right] = [40, -40].map((side) => Field.scent.at(this.ahead(side, 1.2)));
            if (left + right > 0.05) {
              this.turn((40 * (left - right)) / (left + right));
              if (Route.home.distance(this.ahead(0, 0.5)) < Route.home.distance(this) - 0.3) this.turn(180);
            }
            this.turn(Random.uniform(-15, 15));
            const food = Sim.all('Food').find((heap) => Space.distance(this, heap) < heap.radius);
            if (!food) return;
            this.hasFood = true;
            food.radius = 0.6 + 1.8 * Math.sqrt(--food.crumbs / 300);
            if (food.crumbs === 0) Sim.destroy(food);
          ]]></Body>
        </Function>
        <Function name="carry">
          <Body>
            Field.scent.add(this, Global.scentPerStep);
            this.rotZ = (Route.home.direction(this) ?? this.rotZ) + Random.uniform(-25, 25);
            if (Route.home.distance(this) > 0) return;
            this.hasFood = false;
            Sim.get('nest').stored++;
            this.turn(180);
          </Body>
        </Function>
        <ReactionRule name="Forage" agentVariable="me">
          <ON-EACH-SIMULATION-STEP/>
          <DO>
            <Code><![CDATA[
              if (me.hasFood) me.carry();
              else me.search();
              me.color = me.hasFood ? '#1fa37a' : '#8a5a44';
              const next = me.ahead(0, 0.25);
              const isInside = next.x > 0.4 && next.x < Space.xMax - 0.4 && next.y > 0.4 && next.y < Space.yMax - 0.4;
              if (isInside && Space.nearestPoint(next, 'Rock').distance > 0.3) me.forward(0.25);
              else me.turn(Random.uniform(60, 300));
            ]]></Code>
          </DO>
        </ReactionRule>
      </PhysicalAgentType>
    </EntityTypes>
  </SimulationModel>

  <InitialState>
    <PhysicalObject type="Nest" name="nest" x="27" y="19"/>
    <PhysicalObject type="Food" x="51" y="27"/>
    <PhysicalObject type="Food" x="8" y="32"/>
    <PhysicalObject type="Food" x="13" y="6"/>
    <PhysicalObject type="Food" x="45" y="6"/>
    <PhysicalObject type="Rock" x="39" y="25" points="-2,-3.5 1,-4.5 2.5,-1 1.5,4 -1,5.5 -2.8,1.5"/>
    <PhysicalObject type="Rock" x="17" y="26" points="-3.5,-3 -1,-3.5 3,1 3.5,3.5 0.5,3.5 -3,0"/>
    <PhysicalObject type="Rock" x="30" y="8" points="-3,-1 0,-2.2 3,-1 2,1.8 -1.5,2"/>
    <PhysicalAgents type="Ant" count="Global.ants" hasRandomPosition="true" region="26 18 28 20"/>
  </InitialState>
</SimulationScenario>
