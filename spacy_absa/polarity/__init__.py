"""BiSyn-GAT+: the polarity of each aspect, from both of its sentence's trees."""
