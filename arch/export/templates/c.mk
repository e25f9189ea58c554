CFLAGS = -std=c99 -O2 -Wall -Wextra -pedantic

.PHONY: check sim clean

check sim:
	$(CC) $(CFLAGS) olfsim.c check.c -o olfsim-check
	./olfsim-check

clean:
	rm -f olfsim-check
