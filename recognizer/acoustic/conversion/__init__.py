"""Builds int8 ONNX graphs from the publisher's weights, so that users need no PyTorch."""
