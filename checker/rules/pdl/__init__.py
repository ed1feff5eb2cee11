"""PDL and PDLL as a front end: each pattern stands for a rewrite at each choice that it leaves."""
