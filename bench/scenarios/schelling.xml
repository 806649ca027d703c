<!-- A resident with too few of its own group around it moves to any vacant cell. -->
<SimulationScenario>
  <SimulationParameters simulationSteps="20"/>
  <SimulationModel>
    <SpaceModel><TwoDimensionalGrid xMax="Global.side" yMax="Global.side" gridCellMaxOccupancy="1"/></SpaceModel>
    <Globals>
      <GlobalVariable name="side"/><GlobalVariable name="count"/><GlobalVariable name="radius"/><GlobalVariable name="wanted"/>
    </Globals>
    <Statistics><Variable name="outcome"/></Statistics>
    <EntityTypes><PhysicalObjectType name="Resident"><Attribute name="group" type="Integer"/></PhysicalObjectType></EntityTypes>
    <EnvironmentRules>
      <EnvironmentRule name="Settle">
        <ON-EACH-SIMULATION-STEP/>
        <FOR-ObjectVariable variable="resident" objectType="Resident" order="random"/>
        <DO>
          <Code>
            let missing = Global.wanted;
            for (const neighbour of Space.near(resident, Global.radius)) if (neighbour.group === resident.group) missing--;
            if (missing > 0) {
              const { x, y } = Space.randomEmptyCell();
              resident.moveTo(x, y);
              SimStatistics.outcome.value++;
            }
          </Code>
        </DO>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>
  <InitialState>
    <PhysicalObjects type="Resident" count="Global.count" hasRandomPosition="true"><Slot property="group" expr="i % 2"/></PhysicalObjects>
  </InitialState>
</SimulationScenario>
