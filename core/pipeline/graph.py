"""Wiring the agents into one LangGraph `StateGraph`."""

from langgraph.graph import END, START, StateGraph

from core.pipeline import topology
from core.pipeline.agents.analyst import Analyst
from core.pipeline.agents.evaluators import Coverage, Grounding, Usefulness
from core.pipeline.agents.gather import Gather
from core.pipeline.agents.reporter import ErrorReporter, Reporter
from core.pipeline.agents.retrieval import RetrievalAgent
from core.pipeline.agents.rules import DataAgent, SignalsAgent, ValidationAgent
from core.pipeline.agents.scoring import Scoring
from core.pipeline.agents.supervisor import Supervisor, route
from core.pipeline.agents.synthesizer import Synthesizer
from core.pipeline.agents.verification import Verification
from core.pipeline.node import Agent, Node
from core.pipeline.services import Services
from core.pipeline.state import NodeInput, State


def build_graph(services: Services) -> StateGraph[State]:
    agents: list[Agent] = [
        Supervisor(services),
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
    graph = StateGraph(State)
    for agent in agents:
        graph.add_node(agent.name, Node(agent, services.hooks, services.trace), input_schema=NodeInput)

    # One plain edge from each node joins a fan-out: the target runs once, after whichever of them ran.
    # A conditional edge there would fire once per task, and a list edge in the first round only.
    onward = dict.fromkeys(topology.EVALUATORS, "scoring") | {"scoring": "verification", "error_report": END}
    workers = [agent.name for agent in agents[1:]]
    graph.add_edge(START, "supervisor")
    for name in workers:
        graph.add_edge(name, onward.get(name, "supervisor"))
    graph.add_conditional_edges(
        "supervisor", route, [*(name for name in workers if name != "verification"), END]
    )
    return graph
