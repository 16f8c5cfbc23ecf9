"""What building a C++ solution and reading one have in common."""
