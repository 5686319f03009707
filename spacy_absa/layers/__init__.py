"""What the stages share: the torch-in-Thinc bridge, a component base class and torch blocks."""
