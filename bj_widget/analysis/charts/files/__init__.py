"""Reading a chart from a file, and writing it to one."""
