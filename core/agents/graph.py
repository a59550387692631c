"""Wiring the agents into one LangGraph `StateGraph`."""

from langgraph.graph import END, START, StateGraph

from core.agents import topology
from core.agents.node import Agent, Node
from core.agents.nodes.analyst import Analyst
from core.agents.nodes.evaluators import Coverage, Grounding, Usefulness
from core.agents.nodes.gather import Gather
from core.agents.nodes.reporter import ErrorReporter, Reporter
from core.agents.nodes.retrieval import RetrievalAgent
from core.agents.nodes.rules import DataAgent, SignalsAgent, ValidationAgent
from core.agents.nodes.scoring import Scoring
from core.agents.nodes.supervisor import Supervisor
from core.agents.nodes.synthesizer import Synthesizer
from core.agents.nodes.verification import Verification
from core.agents.services import Services
from core.agents.state import Checkpointed, NodeInput


def build_graph(services: Services) -> StateGraph[Checkpointed]:
    supervisor = Supervisor(services)
    agents: list[Agent] = [
        supervisor,
        DataAgent(services),
        ValidationAgent(services),
        SignalsAgent(services),
        *(Analyst(services, name) for name in topology.analysts()),
        RetrievalAgent(services, "rag"),
        Grounding(services, "evaluator_grounding"),
        Coverage(services, "evaluator_coverage"),
        Usefulness(services, "evaluator_usefulness"),
        Scoring(services),
        Verification(services),
        Gather(services),
        Synthesizer(services),
        Reporter(services),
        ErrorReporter(services),
    ]
    graph = StateGraph(Checkpointed)
    for agent in agents:
        graph.add_node(agent.name, Node(agent, services), input_schema=NodeInput)

    # One plain edge from each node joins a fan-out: the target runs once, after whichever of them ran.
    # A conditional edge there would fire once per task, and a list edge in the first round only.
    onward = dict.fromkeys(topology.EVALUATORS, "scoring") | {"scoring": "verification", "error_report": END}
    workers = [agent.name for agent in agents[1:]]
    graph.add_edge(START, "supervisor")
    for name in workers:
        graph.add_edge(name, onward.get(name, "supervisor"))
    graph.add_conditional_edges(
        "supervisor", supervisor.route, [*(name for name in workers if name != "verification"), END]
    )
    return graph
