"""Bandits with cost subsidy: find the cheapest arm whose quality is within a fraction of the best."""

from bandits.engine.simulation import Simulation, simulate

__all__ = ["Simulation", "simulate"]
