"""From a seed to an item: the interfaces of builders and readers, and how they are found and run."""
