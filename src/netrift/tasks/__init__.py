"""Tasks that depend on communities: link prediction and diffusion."""
