"""A package for each rule set that is shipped, and modules for what any rule set may share."""
