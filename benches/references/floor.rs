//! Measures the cost of I/O alone: `floor READ WRITE [FILE]...`
//!
//! Reads its input in 128 KiB blocks and computes nothing. For every READ bytes that it reads, it
//! writes WRITE bytes.

use std::{
    env,
    fs::File,
    io::{self, Read, Write},
};

const BLOCK_SIZE: usize = 128 << 10;

/// Page-aligned, because some processors are much slower to copy to a slightly unaligned buffer.
#[repr(align(4096))]
struct AlignedBlock([u8; BLOCK_SIZE]);

fn main() -> io::Result<()> {
    let args: Vec<String> = env::args().skip(1).collect();
    let [input_size, output_size] = [0, 1].map(|i| args[i].parse::<usize>().unwrap());
    let (mut block, answers) = (AlignedBlock([0; BLOCK_SIZE]), AlignedBlock([b'\n'; BLOCK_SIZE]));
    let (mut bytes_read, mut bytes_written, mut output) = (0, 0, io::stdout().lock());

    let mut process_input = |input: &mut dyn Read| loop {
        let read_size = input.read(&mut block.0)?;
        bytes_read += read_size;
        let target_size = (bytes_read * output_size).checked_div(input_size).unwrap_or(output_size);
        while bytes_written < target_size {
            bytes_written +=
                output.write(&answers.0[..BLOCK_SIZE.min(target_size - bytes_written)])?;
        }
        if read_size == 0 {
            return Ok(());
        }
    };
    let paths = &args[2..];
    if paths.is_empty() {
        return process_input(&mut io::stdin().lock());
    }
    for path in paths {
        process_input(&mut File::open(path)?)?;
    }
    Ok(())
}
