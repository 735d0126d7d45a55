"""The `transformer` engine, and making its trunk from a pretrained encoder and an adapter, without torch."""
