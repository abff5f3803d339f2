#!/bin/sh
# Where should a railway put its backup? The network is synthetic: made-up stations, with trains
# a day as the strength of each link. The two pages are written to the current folder.
set -eu
railway="$(dirname "$0")/synthetic_railway.csv"

# Which single stations strand the most others?
netrift rank "$railway" --by cut-off --top 3

# What if the main station closes?
netrift score "$railway" --weight trains --remove Central

# Which three closures together break up the regions most?
netrift attack "$railway" --weight trains -k 3 --effort quick --report attack.html

# Two stations can be given backup. Which two leave the mildest worst case?
netrift protect "$railway" --weight trains -k 3 -p 2 --effort quick --report protect.html
