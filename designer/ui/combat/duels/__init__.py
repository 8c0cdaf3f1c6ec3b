"""The Who wins page of the Combat screen."""
