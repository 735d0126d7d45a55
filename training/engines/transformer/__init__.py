"""Making the transformer trunk from a pretrained encoder and an adapter, without torch."""
