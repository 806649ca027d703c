<SimulationScenario scenarioName="SupplyChain" scenarioTitle="The bullwhip effect">
  <SimulationParameters simulationSteps="365" timeUnit="D" stepTimeDelay="120"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        Orders go up the chain as messages. Each firm adds its own caution, so the factory's orders swing far more
        than the shop's. Green is stock, red is owed.
      </shortDescription>
    </documentation>

    <Globals>
      <GlobalVariable name="demand" label="Demand" unit="units/day"
                      dataType="Float" initialValue="20" minValue="1" maxValue="100"/>
      <GlobalVariable name="transitDays" label="Time in transit" unit="days"
                      dataType="Integer" initialValue="3" minValue="1" maxValue="10"/>
      <!-- The weight of today's orders in a firm's forecast. At 0 nobody reacts, and the effect is gone. -->
      <GlobalVariable name="nervousness" label="Nervousness"
                      dataType="Float" initialValue="0.1" minValue="0" maxValue="1"/>
    </Globals>

    <Statistics>
      <Variable name="shopOrders" label="Shop's orders" expr="Sim.get('Shop').ordered"/>
      <Variable name="wholesalerOrders" label="Wholesaler's orders" expr="Sim.get('Wholesaler').ordered"/>
      <Variable name="factoryOrders" label="Factory's orders" expr="Sim.get('Factory').ordered"/>
      <Variable name="owed" label="Units owed"><Source aggregationFunction="sum"><ObjectProperty objectType="Firm" property="owed"/></Source></Variable>
    </Statistics>

    <EntityTypes>
      <MessageType name="Order"><Attribute name="quantity" type="Integer"/></MessageType>
      <MessageType name="Delivery"><Attribute name="quantity" type="Integer"/></MessageType>

      <!-- The ids are the chain: each agent orders from the next id, and delivers to the one before. -->
      <AgentType name="Shoppers">
        <ReactionRule name="Buy" agentVariable="me">
          <ON-EACH-SIMULATION-STEP/>
          <DO>
            <SCHEDULE-EVT>
              <OutMessageEventExpr messageType="Order">
                <ReceiverIdRef>me.id + 1</ReceiverIdRef>
                <Slot property="quantity" expr="Random.poisson(Global.demand)"/>
              </OutMessageEventExpr>
            </SCHEDULE-EVT>
          </DO>
        </ReactionRule>
      </AgentType>

      <AgentType name="Firm">
        <Attribute name="stock" type="Integer" initialValue="Math.round(Global.demand * (Global.transitDays + 4))"/>
        <Attribute name="owed" type="Integer"/>
        <Attribute name="ordered" type="Integer"/>
        <!-- What only the firm itself knows. -->
        <SelfBeliefAttribute name="forecast" type="Float" initialValue="Global.demand"/>
        <SelfBeliefAttribute name="awaited" type="Integer"/>

        <ReactionRule name="TakeOrder" agentVariable="me">
          <WHEN eventType="InMessageEvent" messageType="Order" messageVariable="order"/>
          <DO>
            <Code>
              me.owed += order.quantity;
              me.forecast += Global.nervousness * (order.quantity - me.forecast);
            </Code>
          </DO>
        </ReactionRule>
        <ReactionRule name="Unload" agentVariable="me">
          <WHEN eventType="InMessageEvent" messageType="Delivery" messageVariable="delivery"/>
          <DO><Code>me.stock += delivery.quantity; me.awaited -= delivery.quantity;</Code></DO>
        </ReactionRule>
        <!-- Ships what it can, and orders enough to cover its forecast until new goods can arrive, and three days more. -->
        <ReactionRule name="Trade" agentVariable="me">
          <ON-EACH-SIMULATION-STEP/>
          <FOR-DataVariable variable="shipped" expr="Math.min(me.stock, me.owed)"/>
          <DO>
            <Code>
              me.stock -= shipped;
              me.owed -= shipped;
              const cover = me.forecast * (Global.transitDays + 4);
              me.ordered = Math.max(0, Math.round(cover - (me.stock - me.owed + me.awaited)));
              me.awaited += me.ordered;
            </Code>
            <SCHEDULE-EVT>
              <OutMessageEventExpr messageType="Delivery">
                <Condition>shipped > 0</Condition>
                <ReceiverIdRef>me.id - 1</ReceiverIdRef>
                <Delay expr="Global.transitDays"/>
                <Slot property="quantity" expr="shipped"/>
              </OutMessageEventExpr>
              <OutMessageEventExpr messageType="Order">
                <ReceiverIdRef>me.id + 1</ReceiverIdRef>
                <Slot property="quantity" expr="me.ordered"/>
              </OutMessageEventExpr>
            </SCHEDULE-EVT>
          </DO>
        </ReactionRule>
      </AgentType>

      <AgentType name="Mine">
        <ReactionRule name="Supply">
          <WHEN eventType="InMessageEvent" messageType="Order" eventVariable="request" messageVariable="order"/>
          <DO>
            <SCHEDULE-EVT>
              <OutMessageEventExpr messageType="Delivery">
                <ReceiverIdRef>request.senderIdRef</ReceiverIdRef>
                <Delay expr="Global.transitDays"/>
                <Slot property="quantity" expr="order.quantity"/>
              </OutMessageEventExpr>
            </SCHEDULE-EVT>
          </DO>
        </ReactionRule>
      </AgentType>
    </EntityTypes>
  </SimulationModel>

  <InitialState>
    <Agent type="Shoppers" id="1"/>
    <Agent type="Firm" id="2" name="Shop"/>
    <Agent type="Firm" id="3" name="Wholesaler"/>
    <Agent type="Firm" id="4" name="Distributor"/>
    <Agent type="Firm" id="5" name="Factory"/>
    <Agent type="Mine" id="6"/>
  </InitialState>

  <UserInterface>
    <StatisticsUI>
      <StatisticsVariableUI variable="factoryOrders" comparisonGroup="orders"/>
      <StatisticsVariableUI variable="wholesalerOrders" comparisonGroup="orders"/>
      <StatisticsVariableUI variable="shopOrders" comparisonGroup="orders"/>
    </StatisticsUI>
    <AnimationUI>
      <Views>
        <SpaceView canvasWidth="760" canvasHeight="560"/>
        <ObjectView objectType="Firm" displayName="true">
          <Shape2D y="170">
            <Rectangle width="130" height="56" fill="#4a6285">
              <ShapePropertyVisualizationMap shapeProperty="x" property="id" mapType="polynomial" a0="-220" a1="160"/>
            </Rectangle>
          </Shape2D>
          <DisplayInfo property="ordered" content="ordered" positioning="Center" stroke="white"/>
          <AttachedShape2D offsetX="0px" offsetY="32px">
            <Shape2D>
              <Rectangle width="70" positioning="CenterBottom" fill="#2fb98a">
                <ShapePropertyVisualizationMap shapeProperty="height" property="stock" mapType="polynomial" a1="0.9"/>
              </Rectangle>
            </Shape2D>
          </AttachedShape2D>
          <AttachedShape2D offsetX="0px" offsetY="-32px">
            <Shape2D>
              <Rectangle width="70" positioning="CenterTop" fill="#e04545">
                <ShapePropertyVisualizationMap shapeProperty="height" property="owed" mapType="polynomial" a1="0.9"/>
              </Rectangle>
            </Shape2D>
          </AttachedShape2D>
        </ObjectView>
      </Views>
    </AnimationUI>
  </UserInterface>
</SimulationScenario>
