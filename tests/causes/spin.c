/* Keeps a core busy, for the programs that make long foreign calls. */

long spin (long rounds, long seed);

long
spin (long rounds, long seed)
{
  for (long i = 0; i < rounds; i++)
    seed = (seed * 31 + i) % 1000003;

  return seed;
}
