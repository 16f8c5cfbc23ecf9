"""The C++ front end. A child process reads the file with libclang, and the rest lowers the plain tree that it gives."""
