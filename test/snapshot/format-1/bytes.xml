<!-- Properties that hold a Uint8Array, which format 1 writes item by item. -->
<SimulationScenario scenarioName="bytes">
  <SimulationParameters simulationSteps="6" randomSeed="1"/>
  <SimulationModel>
    <EntityTypes>
      <ObjectType name="Tape"><Attribute name="cells" type="String"/><Attribute name="blank" type="String"/></ObjectType>
    </EntityTypes>
    <EnvironmentRules>
      <EnvironmentRule name="Write">
        <ON-EACH-SIMULATION-STEP/>
        <DO>
          <Code>
            const [first, second] = Sim.all('Tape');
            first.cells[Sim.step] += 100;
            Sim.log(second.cells.join(' ') + ' ' + first.cells.BYTES_PER_ELEMENT + ' ' + first.blank.length);
          </Code>
        </DO>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>
  <InitialState>
    <Objects type="Tape" count="2"/>
    <InitializationRule name="Share">
      <Code>
        const cells = Uint8Array.of(0, 1, 63, 64, 127, 128, 200, 255);
        for (const tape of Sim.all('Tape')) {
          tape.cells = cells;
          tape.blank = new Uint8Array(0);
        }
      </Code>
    </InitializationRule>
  </InitialState>
</SimulationScenario>
