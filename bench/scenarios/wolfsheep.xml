<!-- Sheep, then wolves, take a step, feed, and die or breed. -->
<SimulationScenario>
  <SimulationParameters simulationSteps="100"/>
  <SimulationModel>
    <SpaceModel>
      <TwoDimensionalGrid xMax="Global.side" yMax="Global.side"><GridCellProperty name="grownIn" type="Integer"/></TwoDimensionalGrid>
    </SpaceModel>
    <Globals>
      <GlobalVariable name="side"/><GlobalVariable name="sheep"/><GlobalVariable name="wolves"/>
      <GlobalVariable name="regrowth"/><GlobalVariable name="lambs"/><GlobalVariable name="cubs"/>
    </Globals>
    <Statistics><Variable name="outcome" computeOnlyAtEnd="true" expr="Sim.count('Sheep')"/></Statistics>
    <EntityTypes>
      <PhysicalObjectType name="Beast">
        <Attribute name="energy" type="Float"/>
        <Function name="roam">
          <Body>
            for (;;) {
              const x = this.x + Random.uniformInt(-1, 1), y = this.y + Random.uniformInt(-1, 1);
              if (!Space.cell(x, y) || (x === this.x &amp;&amp; y === this.y)) continue;
              this.energy--;
              return this.moveTo(x, y);
            }
          </Body>
        </Function>
        <Function name="dieOrBreed">
          <Parameter name="least"/><Parameter name="chance"/>
          <Body>
            if (least > this.energy) Sim.destroy(this);
            else if (chance > Math.random()) Sim.create(this.type, { x: this.x, y: this.y, energy: (this.energy /= 2) });
          </Body>
        </Function>
      </PhysicalObjectType>
      <PhysicalObjectType name="Sheep" superType="Beast"/>
      <PhysicalObjectType name="Wolf" superType="Beast"/>
    </EntityTypes>
    <EnvironmentRules>
      <EnvironmentRule name="SheepFeed">
        <ON-EACH-SIMULATION-STEP/>
        <FOR-ObjectVariable variable="sheep" objectType="Sheep" order="random"/>
        <DO>
          <Code>
            sheep.roam();
            const patch = Space.cell(sheep.x, sheep.y);
            if (Sim.step >= patch.grownIn) {
              patch.grownIn = Sim.step + Global.regrowth;
              sheep.energy += 5;
            }
            sheep.dieOrBreed(1, Global.lambs);
          </Code>
        </DO>
      </EnvironmentRule>
      <EnvironmentRule name="WolvesFeed">
        <ON-EACH-SIMULATION-STEP/>
        <FOR-ObjectVariable variable="wolf" objectType="Wolf" order="random"/>
        <DO>
          <Code>
            wolf.roam();
            const herd = Space.at(wolf.x, wolf.y, 'Sheep');
            if (herd.length > 0) {
              Sim.destroy(herd[Random.uniformInt(herd.length - 1)]);
              wolf.energy += 13;
            }
            wolf.dieOrBreed(0, Global.cubs);
          </Code>
        </DO>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>
  <InitialState>
    <GridCells><Slot property="grownIn" expr="Random.uniformBoolean() ? 0 : 1 + Random.uniformInt(1, Global.regrowth)"/></GridCells>
    <PhysicalObjects type="Sheep" count="Global.sheep" hasRandomPosition="true"><Slot property="energy" expr="Random.uniformInt(1, 10)"/></PhysicalObjects>
    <PhysicalObjects type="Wolf" count="Global.wolves" hasRandomPosition="true"><Slot property="energy" expr="Random.uniformInt(1, 26)"/></PhysicalObjects>
  </InitialState>
</SimulationScenario>
