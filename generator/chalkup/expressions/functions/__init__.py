"""Mathematics and statistics, in a file for each subject. The registry finds every one."""
