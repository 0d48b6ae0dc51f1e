"""From counts to figures, findings, the verdict and the gate."""
