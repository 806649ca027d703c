<SimulationScenario scenarioName="Life" scenarioTitle="Conway's Game of Life">
  <SimulationParameters simulationSteps="500"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        A cell is born with three living neighbours, and lives on with two or three. The young are bright, and darken
        as they last.
      </shortDescription>
    </documentation>
    <SpaceModel geometry="Toroidal">
      <TwoDimensionalGrid xMax="72" yMax="48">
        <!-- The steps for which it has lived; 0 while it is dead. -->
        <GridCellProperty name="age" type="Integer"/>
        <GridCellFunction name="livesOn" resultType="Boolean">
          <Body><![CDATA[
            const living = this.near(1).filter((neighbour) => neighbour.age > 0).length;
            return living === 3 || (living === 2 && this.age > 0);
          ]]></Body>
        </GridCellFunction>
      </TwoDimensionalGrid>
    </SpaceModel>

    <Globals>
      <GlobalVariable name="density" label="Share alive"
                      dataType="Float" initialValue="0.3" minValue="0" maxValue="1"/>
    </Globals>

    <Statistics>
      <Variable name="alive" label="Alive"
                dataType="Integer" expr="Space.cells().filter((cell) => cell.age > 0).length"/>
      <Variable name="born" label="Born"
                dataType="Integer" expr="Space.cells().filter((cell) => cell.age === 1).length"/>
    </Statistics>

    <EnvironmentRules>
      <EnvironmentRule name="NextGeneration">
        <ON-EACH-SIMULATION-STEP/>
        <DO>
          <UPDATE-ENV>
            <!-- Synchronous: every cell sees its neighbours as they were before the loop. -->
            <ForEachGridCell gridCellVariable="cell" synchronous="true">
              <Slot property="age" expr="cell.livesOn() ? cell.age + 1 : 0"/>
            </ForEachGridCell>
          </UPDATE-ENV>
        </DO>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>

  <InitialState>
    <GridCells><Slot property="age" expr="Global.density > Math.random() ? 1 : 0"/></GridCells>
  </InitialState>

  <UserInterface>
    <AnimationUI>
      <Views>
        <SpaceView>
          <TwoDimensionalGridSpaceView2D backgroundColor="#111a28" stroke="#1a2638">
            <GridCellPropertyVisualizationMap cellViewProperty="fill" property="age" mapType="caseWise"
                                              v0="#111a28" a0="1" v1="#c8ffe6" a1="2" v2="#4fe0b0" a2="5" v3="#27a8b8" a3="20" v4="#3570c0"/>
          </TwoDimensionalGridSpaceView2D>
        </SpaceView>
      </Views>
    </AnimationUI>
  </UserInterface>
</SimulationScenario>
