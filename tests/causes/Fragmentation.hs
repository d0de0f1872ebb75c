-- program: One pinned buffer in a hundred is kept, and each holds on to the megablock around it.
-- ghc: -threaded
-- run: +RTS -A8m -l
-- must: fragmentation
-- advice: id=fragmentation says=ShortByteString args=fixed figure=finding
import Control.Exception (evaluate)
import Control.Monad
import qualified Data.ByteString as Bytes
import qualified Data.ByteString.Short as Short
import System.Mem (performMajorGC)
import Work

main :: IO ()
main = do
  fixed <- isFixed
  buffers <- forM [1 .. 30000 :: Int] $ evaluate . Bytes.replicate 2500 . fromIntegral
  kept <- forM [buffer | (n, buffer) <- zip [0 :: Int ..] buffers, n `mod` 100 == 0] $ \buffer ->
    if fixed then Left <$> evaluate (Short.toShort buffer) else pure (Right buffer)
  forM_ [1 .. 4] $ \n -> workIO 30000 n >> performMajorGC
  print (sum (map (either Short.length (length . Bytes.unpack)) kept))
