"""Deciding a puzzle: check, sample and certify, and the engines behind them."""
