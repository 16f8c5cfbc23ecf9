"""The shipped strategies. The packages below translate or run those, or anyone's."""
