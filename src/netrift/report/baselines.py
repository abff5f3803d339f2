"""What tables and charts call the two baselines. This module loads no plotting library."""

NO_REMOVAL, RANDOM_REMOVAL = "no removal", "random removal"
