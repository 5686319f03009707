"""What correcting `analyze`'s spreadsheet and giving it to `finetune` gains, and what it costs elsewhere."""
