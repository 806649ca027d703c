<SimulationScenario scenarioName="Piston" scenarioTitle="Crank and piston">
  <SimulationParameters simulationSteps="900" stepDuration="1/60" timeUnit="s"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        A crank of radius r turns evenly, and a rod of length l pushes the piston to r cos θ + √(l² - r² sin² θ). That is
        no sine wave: the piston hurries at the far end and lingers at the near one, the more so the shorter the rod.
      </shortDescription>
    </documentation>
    <SpaceModel>
      <TwoDimensional xMax="8" yMax="3.5" physics="true" border="open"/>
    </SpaceModel>

    <Globals>
      <GlobalVariable name="turnsPerMinute" label="Speed of the crank" unit="rpm"
                      dataType="Float" initialValue="30" minValue="0" maxValue="600"/>
      <GlobalVariable name="rod" label="Length of the rod" unit="m"
                      dataType="Float" initialValue="2.8" minValue="2.2" maxValue="4"/>
    </Globals>

    <Statistics>
      <Variable name="reach" label="Reach" unit="m" expr="Sim.get('piston').x - Sim.get('crank').x"/>
      <Variable name="reachByFormula" label="Reach by the formula" unit="m" expr="Sim.get('crank').reach()"/>
      <Variable name="velocity" label="Velocity of the piston" unit="m/s" expr="Sim.get('piston').vx"/>
    </Statistics>

    <EntityTypes>
      <PhysicalObjectType name="Crank" m="8" color="#9db8d9">
        <Part radius="0.35"/>
        <Part shape2D="capsule" width="2.2" height="0.3"/>
        <Function name="reach">
          <Body>
            const angle = (this.rotZ * Math.PI) / 180;
            return 0.9 * Math.cos(angle) + Math.sqrt(Global.rod ** 2 - (0.9 * Math.sin(angle)) ** 2);
          </Body>
        </Function>
      </PhysicalObjectType>
      <PhysicalObjectType name="Piston" width="0.9" height="1" m="1" color="#ec6a3a"/>
      <PhysicalObjectType name="Cylinder" physicsType="INFINITE_MASS">
        <Part y="0.65" width="4.4" height="0.2"/>
        <Part y="-0.65" width="4.4" height="0.2"/>
        <Part x="2.3" width="0.2" height="1.5"/>
      </PhysicalObjectType>
    </EntityTypes>

    <EnvironmentRules>
      <EnvironmentRule name="Throttle">
        <ON-EACH-SIMULATION-STEP/>
        <DO><Code>
          Sim.get('motor').motorSpeed = 6 * Global.turnsPerMinute;
          Sim.get('rod').length = Global.rod;
        </Code></DO>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>

  <InitialState>
    <PhysicalObject type="Cylinder" x="5.2" y="1.75"/>
    <PhysicalObject type="Crank" name="crank" x="1.6" y="1.75" omegaZ="6 * Global.turnsPerMinute"/>
    <PhysicalObject type="Piston" name="piston" x="2.5 + Global.rod" y="1.75"/>
    <Pivot name="motor" a="crank" motorSpeed="6 * Global.turnsPerMinute"/>
    <Rod name="rod" a="piston" b="crank" anchorB="0.9 0"/>
    <Slider a="piston" axis="1 0"/>
  </InitialState>
</SimulationScenario>
