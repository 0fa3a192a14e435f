"""Yuimen, directed combat (combat dirigé), by the 2008-2018 rules."""
