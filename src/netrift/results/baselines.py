"""What tables and charts call the two baselines."""

NO_REMOVAL, RANDOM_REMOVAL = "no removal", "random removal"
