<SimulationScenario scenarioName="WolfSheep" scenarioTitle="Wolves, sheep and grass">
  <SimulationParameters simulationSteps="1000"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        Sheep eat grass, wolves eat sheep, and each step costs energy. The herds and the packs rise and fall in waves,
        the wolves a little behind.
      </shortDescription>
    </documentation>
    <SpaceModel geometry="Toroidal">
      <TwoDimensionalGrid xMax="60" yMax="40">
        <!-- The steps until its grass has grown; 0 once it has. -->
        <GridCellProperty name="bare" type="Integer" minValue="0"/>
      </TwoDimensionalGrid>
    </SpaceModel>

    <Globals>
      <GlobalVariable name="regrowth" label="Time for grass to grow" unit="steps"
                      dataType="Integer" initialValue="24" minValue="1" maxValue="100"/>
      <GlobalVariable name="sheepBirths" label="Chance of a lamb"
                      dataType="Float" initialValue="0.05" minValue="0" maxValue="0.3"/>
      <GlobalVariable name="wolfBirths" label="Chance of a cub"
                      dataType="Float" initialValue="0.04" minValue="0" maxValue="0.3"/>
      <GlobalVariable name="grassEnergy" label="Energy in grass"
                      dataType="Float" initialValue="4" minValue="1" maxValue="20"/>
      <GlobalVariable name="sheepEnergy" label="Energy in a sheep"
                      dataType="Float" initialValue="18" minValue="1" maxValue="60"/>
    </Globals>

    <Statistics>
      <Variable name="sheep" label="Sheep" dataType="Integer" expr="Sim.count('Sheep')"/>
      <Variable name="wolves" label="Wolves" dataType="Integer" expr="Sim.count('Wolf')"/>
      <Variable name="grass" label="Cells with grass"
                dataType="Integer" expr="Space.cells().filter((cell) => cell.bare === 0).length"/>
    </Statistics>

    <EntityTypes>
      <PhysicalAgentType name="Animal" autoPerception="false" shape2D="circle" rotZ="45 * Random.uniformInt(0, 7)">
        <Attribute name="energy" type="Float" initialValue="Random.uniform(1, 20)"/>
        <Function name="dieOrBreed">
          <Parameter name="births"/>
          <Body><![CDATA[
            if (this.energy < 0) Sim.destroy(this);
            else if (Math.random() < births) {
              this.energy /= 2;
              Sim.create(this.type, { x: this.x, y: this.y, energy: this.energy });
            }
          ]]></Body>
        </Function>
        <!-- Subtypes inherit this rule, and it runs before their own. -->
        <ReactionRule name="Wander" agentVariable="me">
          <ON-EACH-SIMULATION-STEP/>
          <DO>
            <Code>
              me.turn(45 * Random.uniformInt(-1, 1));
              me.forward(1);
              me.energy -= 1;
            </Code>
          </DO>
        </ReactionRule>
      </PhysicalAgentType>

      <PhysicalAgentType name="Sheep" superType="Animal" color="#fbfaf4">
        <ReactionRule name="Graze" agentVariable="me">
          <ON-EACH-SIMULATION-STEP/>
          <DO>
            <Code>
              const cell = Space.cell(me.x, me.y);
              if (cell.bare === 0) {
                cell.bare = Global.regrowth;
                me.energy += Global.grassEnergy;
              }
              me.dieOrBreed(Global.sheepBirths);
            </Code>
          </DO>
        </ReactionRule>
      </PhysicalAgentType>

      <PhysicalAgentType name="Wolf" superType="Animal" color="#2b2733">
        <ReactionRule name="Hunt" agentVariable="me">
          <ON-EACH-SIMULATION-STEP/>
          <DO>
            <Code>
              const [prey] = Space.at(me.x, me.y, 'Sheep');
              if (prey) {
                Sim.destroy(prey);
                me.energy += Global.sheepEnergy;
              }
              me.dieOrBreed(Global.wolfBirths);
            </Code>
          </DO>
        </ReactionRule>
      </PhysicalAgentType>
    </EntityTypes>

    <EnvironmentRules>
      <!-- minValue stops the countdown at 0. -->
      <EnvironmentRule name="Grow">
        <ON-EACH-SIMULATION-STEP/>
        <DO><UPDATE-ENV><ForEachGridCell><Decrement property="bare" value="1"/></ForEachGridCell></UPDATE-ENV></DO>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>

  <InitialState>
    <GridCells><Slot property="bare" expr="Random.uniformInt(-Global.regrowth, Global.regrowth)"/></GridCells>
    <PhysicalAgents type="Sheep" count="180" hasRandomPosition="true"/>
    <PhysicalAgents type="Wolf" count="50" hasRandomPosition="true"/>
  </InitialState>

  <UserInterface>
    <StatisticsUI>
      <StatisticsVariableUI variable="sheep" comparisonGroup="animals"/>
      <StatisticsVariableUI variable="wolves" comparisonGroup="animals"/>
    </StatisticsUI>
    <AnimationUI>
      <Views>
        <SpaceView>
          <TwoDimensionalGridSpaceView2D backgroundColor="#6fae5c" strokeWidth="0px">
            <GridCellPropertyVisualizationMap cellViewProperty="fill" property="bare" mapType="caseWise"
                                              v0="#6fae5c" a0="1" v1="#93ad68" a1="8" v2="#ada573" a2="16" v3="#b99e78"/>
          </TwoDimensionalGridSpaceView2D>
        </SpaceView>
      </Views>
    </AnimationUI>
  </UserInterface>
</SimulationScenario>
