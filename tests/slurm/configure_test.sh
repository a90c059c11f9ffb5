#!/bin/bash
# slurm/configure's reading and writing. jobs_test.sh shows what Slurm makes of its output.
source tests/support/expect.sh

configure=$PWD/slurm/configure
cd "$scratch"

# written LIST [OPTION...] prints the lines that follow from the list.
written() {
  printf %b "$1" >'my hosts'
  "$configure" 'my hosts' --output 'a folder' --force --quiet "${@:2}" || return
  grep -h '^SlurmctldHost\|^NodeName\|^PartitionName' 'a folder'/{slurm,gres}.conf | tr '[]' '<>'
}

plain='head control\ncpu[01-02,07] 2x16x2 256G\nbig 32 1.5T 2\nsmall 8 8000M 1\n'
nodes='SlurmctldHost=head
NodeName=cpu<01-02,07> CPUs=64 Sockets=2 CoresPerSocket=16 ThreadsPerCore=2 RealMemory=262144
NodeName=big CPUs=32 RealMemory=1572864 Gres=gpu:2
NodeName=small CPUs=8 RealMemory=8000 Gres=gpu:1
PartitionName=cpu Nodes=cpu<01-02,07> DefMemPerCPU=4096 Default=YES
PartitionName=gpu Nodes=big,small DefMemPerCPU=1000'
cards='NodeName=big Name=gpu File=/dev/nvidia<0-1>
NodeName=small Name=gpu File=/dev/nvidia0'

expect 0 "$nodes"$'\n'"$cards" written "$plain"
expect 0 "$nodes
PartitionName=spare Nodes=big,small DefMemPerCPU=1000 MaxMemPerCPU=1000 MaxCPUsPerNode=4 PriorityTier=0
$cards" written "$plain" --gpu-nodes lend
expect 0 '*PartitionName=spare Nodes=big *MaxCPUsPerNode=16 *' written "$plain" --gpu-nodes=lend --cpus-per-gpu=8
expect 1 '*none to lend*' written "$plain" --gpu-nodes lend --cpus-per-gpu 16
expect 0 '*PartitionName=gpu Nodes=one DefMemPerCPU=256 Default=YES*' written 'one control\none 4 1G 1'

# As people and spreadsheets save it.
for list in \
  '# Rack 1\r\n\r\nhead\tcontrol\r\n  cpu[01-02,07]\t\t2x16x2 256gb  # new\r\nbig 32 1.5TiB 2\r\nsmall 8 8000M 1' \
  '\xef\xbb\xbfHost,Cores,RAM,GPUs\nhead,control,,\n"cpu[01-02,07]",2x16x2,256 GB,0\nbig,32,1.5T,2.0\nsmall,8,8000M,1\n,,,\n' \
  'gpus;note;memory;host;cpus\r;;;head;control\r;old, loud;256G;cpu[01-02,07];2x16x2\r2;;1,5T;big;32\r1;;8000M;small;8\r' \
  'host\tgpus\tcpus\tmemory\nhead\t\tcontrol\t\ncpu[01-02,07]\t\t2x16x2\t256 G\nbig\t2\t32\t1.5T\nsmall\t1\t8\t8000M\n'; do
  expect 0 "$nodes"$'\n'"$cards" written "$list"
done

refuses() { expect 1 "configure: error: my hosts$1" written "$2"; }
refuses ': there is no control node*' 'a 4 8G'
refuses ': there is no compute node*' 'head control'
refuses ', line 2: the control node is already a*' 'a control\nb control'
refuses ', line 2: n02 is already on line 1*' 'n[01-03] 4 8G\nn02 4 8G'
refuses ', line 1: the range 3-1 is backward*' 'n[3-1] 4 8G'
refuses ", line 1: the memory '128' is not a size*" 'a 4 128'
refuses ", line 1: the memory '1.024M' is not a size*" 'a 4 1.024M'
refuses ", line 1: the CPUs '0' are not*" 'a 0 8G'
refuses ", line 1: the GPUs 'two' are not*" 'a 4 8G two'
refuses ", line 1: 'a State=DOWN' is not a host name*" '"a State=DOWN" 4 8G'
refuses ", line 1: name the column 'GPU count' gpus" 'host,cpus,memory,GPU count'
refuses ', line 1: the text is UTF-16*' '\xff\xfea\0 \0'
expect 0 '*NodeName=small*' cat 'a folder/slurm.conf'

printf %b "$plain" >hosts
expect 1 '*slurm.conf exists. Give --force*' "$configure" hosts --output 'a folder'
expect 0 $'gres.conf\nslurm.conf' ls -A 'a folder'
expect 1 '*cannot read absent*' "$configure" absent
expect 2 "*--gpu-nodes cannot be 'share'*" "$configure" hosts --gpu-nodes share
expect 2 '*HOSTS is missing*' "$configure"
expect 0 'configure (Alhena) [0-9]*' "$configure" --version
